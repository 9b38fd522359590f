# gcolor-mpi. Open MPI's wrapper only names the flags, so the compiler and every other object stay those of gcolor.
MPICC ?= mpicc
MPI_PROGRAM := $(BUILD)/gcolor-mpi
FAULTY_MPI_PROGRAM := $(BUILD)/tests/mpi/gcolor-mpi-faulty
OUTPUTS += gcolor-mpi

MPI_LIBS := $(shell $(MPICC) --showme:link 2>/dev/null)
MPI_INCLUDES := $(if $(MPI_LIBS),$(patsubst -I%,-isystem %,$(shell $(MPICC) --showme:compile)))
MPI_SOURCES := $(sort $(wildcard cli/mpi/*.c))
MPI_FLAGS := $(MPI_INCLUDES) $(MPI_LIBS)
$(eval $(call remember,MPI_FLAGS))

.PHONY: mpi mpi-tests test-mpi install-mpi
ifeq ($(MPI_LIBS),)
mpi install-mpi:
	@echo "make: $(MPICC) is not Open MPI's. Run 'make setup mpi', load a module, or set MPICC" >&2; exit 1
mpi-tests:
	@:
$(addprefix tidy/,$(MPI_SOURCES)):
	@echo 'Skipped $(@:tidy/%=%): it needs Open MPI.'
else
mpi: $(MPI_PROGRAM)
mpi-tests: $(PROGRAM) $(MPI_PROGRAM) $(FAULTY_MPI_PROGRAM)
install-mpi: $(MPI_PROGRAM)
	install -D $< $(bin)/gcolor-mpi
$(addprefix tidy/,$(MPI_SOURCES)): PREPROCESS += $(MPI_INCLUDES)
endif

$(call objects,$(MPI_SOURCES)): $(BUILD)/obj/%.o: % $(BUILD)/commands/COMPILE_C $(BUILD)/commands/MPI_FLAGS
	$(call step,CC,$<) $(COMPILE_C) $(MPI_INCLUDES) $(DEPENDENCIES) -c $< -o $@

MPI_PARTS := $(call objects,$(MPI_SOURCES)) $(filter-out %/main.c.o,$(CLI_OBJECTS)) $(PROGRAM_BASE) \
             $(BUILD)/commands/LINK_INPUTS
$(MPI_PROGRAM): $(MPI_PARTS)
	$(call link,$(MPI_LIBS))
WATCHED_CALLS := open_cpu_backend choose_engine prover_assign
$(FAULTY_MPI_PROGRAM): $(call objects,tests/cli/faulty_backend.c tests/mpi/watched_rank.c) $(MPI_PARTS)
	$(call link,$(MPI_LIBS) $(addprefix -Wl$(comma)--wrap=,$(WATCHED_CALLS)))

test-mpi: mpi-tests
	@GCOLOR_MPI='$(if $(MPI_LIBS),$(abspath $(MPI_PROGRAM)))' $(RUN_TESTS) $(sort $(wildcard tests/mpi/*.bats))
