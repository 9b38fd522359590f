# Formatters and linters. FILES=... narrows any of them.
CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
RUFF = $(VENV)/bin/ruff

FILES ?= $(shell find .ci $(wildcard base cli docs examples graphio include instances kernels mk output python scripts solver tests) -type f)
C_FAMILY_FILES = $(filter %.c %.h %.cc %.cu %.cuh,$(FILES))
SHELL_FILES = $(filter %.sh %.bash %.bats .ci/run,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
PYTHON_SOURCES = $(filter-out tests/% python/tests/%,$(PYTHON_FILES))

.PHONY: format lint lint-format lint-tidy lint-shell lint-python lint-warnings lint-layers
lint: lint-format lint-tidy lint-shell lint-python lint-warnings lint-layers

format: $(if $(PYTHON_FILES),$(VENV)/lint.installed)
	$(if $(C_FAMILY_FILES),@$(CLANG_FORMAT) -i $(C_FAMILY_FILES))
	$(if $(PYTHON_FILES),$(RUFF) format $(PYTHON_FILES))

lint-format:
	$(if $(C_FAMILY_FILES),@$(CLANG_FORMAT) --dry-run --Werror $(C_FAMILY_FILES))

lint-shell:
	$(if $(SHELL_FILES),@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES))

lint-python: $(VENV)/lint.installed
	$(if $(PYTHON_FILES),$(RUFF) check --no-cache $(PYTHON_FILES) && $(RUFF) format --no-cache --check $(PYTHON_FILES))
	$(if $(PYTHON_SOURCES),$(VENV)/bin/mypy --cache-dir=/dev/null $(PYTHON_SOURCES))

lint-warnings:
	@$(MAKE) WERROR=1 all unit-tests cli-tests gpu-tests mpi-tests benchmarks

# Each layer must link with only those below it.
OUTPUTS += layers
LAYERS := $(addprefix $(BUILD)/layers/,base.so kernels.so graphio.so solver.so)
$(LAYERS): $(call objects,$(BASE_SOURCES)) $(BUILD)/commands/LINK_INPUTS
	$(call step,LINK) $(LINK) -shared -Wl,--no-undefined -o $@ $(filter %.o,$^) $(SHARED_LIBS) $(LDLIBS)
$(BUILD)/layers/kernels.so: $(call objects,$(KERNELS_SOURCES))
$(BUILD)/layers/graphio.so: $(call objects,$(GRAPHIO_SOURCES))
$(BUILD)/layers/solver.so: $(call objects,$(KERNELS_SOURCES) $(SOLVER_SOURCES))

lint-layers: $(LAYERS) $(CLI_OBJECTS)
	@scripts/check-layers.sh $(LIBRARY_OBJECTS) $(CLI_OBJECTS)

lint-tidy:
	@$(MAKE) --keep-going tidy-files
ifeq ($(CUDA),0)
	@echo 'Skipped the .cu files: they need the CUDA toolkit.'
endif

.PHONY: tidy-files
ifneq ($(filter tidy-files,$(MAKECMDGOALS)),)
tidy-files: $(addprefix tidy/,$(filter %.c %.cc $(if $(filter 1,$(CUDA)),%.cu),$(filter-out $(UNUSED_WRAPPERS),$(FILES))))
	@:
endif

tidy = @echo '  TIDY  $<'; $(HUGE_PAGES) $(CLANG_TIDY) --quiet $< -- $(PREPROCESS) $(WARNINGS)
tidy/%.c: %.c
	$(tidy) -std=c11 -fopenmp-simd
tidy/%.cc: %.cc
	$(tidy) -std=c++17
tidy/%.cu: %.cu
	$(tidy) -std=c++17 -x cuda --cuda-host-only --cuda-gpu-arch=sm_90 -nocudalib -Wno-unknown-cuda-version \
	  --cuda-path=$(abspath $(dir $(realpath $(NVCC)))..) -isystem $(abspath $(dir $(realpath $(NVCC)))../include/cccl)
