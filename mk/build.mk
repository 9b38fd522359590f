# Objects and the program.
PROGRAM := $(BUILD)/gcolor
OUTPUTS := gcolor le450.sol obj commands

# The files under the folder $(1) that end in .$(2).
sources = $(sort $(shell find $(1) -name '*.$(2)'))
BASE_SOURCES := $(call sources,base,c)
GRAPHIO_SOURCES := $(call sources,graphio,c)
KERNELS_SOURCES := $(filter-out kernels/cuda/%,$(call sources,kernels,c)) \
                   $(call sources,kernels/cuda,$(if $(filter 1,$(CUDA)),cu,c))
# Each of these C++ files wraps an optional library, and a C file beside it stands in where that is absent.
UNUSED_WRAPPERS := $(if $(filter 0,$(CADICAL)),%/sat.cc) $(if $(filter 0,$(CLP)),%/lp.cc)
SOLVER_SOURCES := $(call sources,solver,c) $(filter-out $(UNUSED_WRAPPERS),$(call sources,solver,cc))
OUTPUT_SOURCES := $(call sources,output,c)
# CUDA comes first, since it takes longest to compile.
LIBRARY_SOURCES := $(filter %.cu,$(KERNELS_SOURCES)) $(BASE_SOURCES) $(GRAPHIO_SOURCES) \
                   $(filter %.c,$(KERNELS_SOURCES)) $(SOLVER_SOURCES) $(OUTPUT_SOURCES) $(EXTRA_SOURCES)
CLI_SOURCES := $(filter-out cli/mpi/%,$(call sources,cli,c))

objects = $(patsubst %,$(BUILD)/obj/%.o,$(1))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
PROGRAM_BASE := $(LIBRARY_OBJECTS) $(call objects,$(STATIC_SOURCES))
CLI_OBJECTS := $(call objects,$(CLI_SOURCES))

# $(BUILD)/commands/NAME holds the value of the variable NAME and is rewritten only when that changes, so what depends
# on it is rebuilt exactly then.
define remember
ifneq ($$(file <$(BUILD)/commands/$(1)),$$(strip $$($(1))))
$(BUILD)/commands/$(1): FORCE
endif
$(BUILD)/commands/$(1):
	@mkdir -p $$(@D)
	@printf '%s' '$$(subst ','\'',$$(strip $$($(1))))' >$$@
endef
.PHONY: FORCE
LINK_INPUTS := $(LINK) $(PROGRAM_BASE) $(CLI_OBJECTS) $(LIBS) $(LDLIBS)
$(foreach name,COMPILE_C COMPILE_CXX COMPILE_CUDA LINK_INPUTS,$(eval $(call remember,$(name))))

# Starts a recipe: makes the target's folder and, unless V=1, prints one short line in place of the command.
step = @mkdir -p $(@D); $(if $(filter 1,$(V)),set -x;,printf '  %-5s %s\n' $(1) $(or $(2),$@);)
DEPENDENCIES = -MMD -MP -MF $(@:.o=.d)
# Puts a command's heap on huge pages. That spares a tool that chases pointers through 100 MB a tenth of its time.
HUGE_PAGES := GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.tcache_count=1000

$(BUILD)/obj/%.c.o: %.c $(BUILD)/commands/COMPILE_C
	$(call step,CC,$<) $(COMPILE_C) $(DEPENDENCIES) -c $< -o $@
$(BUILD)/obj/%.cc.o: %.cc $(BUILD)/commands/COMPILE_CXX
	$(call step,CXX,$<) $(COMPILE_CXX) $(DEPENDENCIES) -c $< -o $@
$(BUILD)/obj/%.cu.o: %.cu $(BUILD)/commands/COMPILE_CUDA
	$(call step,NVCC,$<) $(HUGE_PAGES) $(NVCC_LAUNCHER) $(COMPILE_CUDA) $(DEPENDENCIES) -c $< -o $@

$(call objects,cli/bench/catalog.c): instances/catalog.tsv

link = $(call step,LINK) $(LINK) -o $@ $(filter %.o,$^) $(1) $(LIBS) $(LDLIBS)

$(PROGRAM): $(CLI_OBJECTS) $(PROGRAM_BASE) $(BUILD)/commands/LINK_INPUTS
	$(link)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
