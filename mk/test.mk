# Tests, benchmarks and fuzzers.
OUTPUTS += tests asserts sanitize race fuzz conda

programs = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard $(1))))
UNIT_TESTS := $(call programs,tests/unit/test_*.c)
GPU_TESTS := $(call programs,tests/gpu/test_*.c)
BENCHMARKS := $(call programs,tests/bench/*.c)
FUZZERS := $(call programs,tests/fuzz/fuzz_*.c)
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
FUZZ_SUPPORT_OBJECTS := $(call objects,$(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c)))
CMOCKA_LIBS = $(shell $(PKG_CONFIG) --libs cmocka) -Wl,-rpath,'$$ORIGIN'

$(UNIT_TESTS) $(GPU_TESTS) $(BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/%.c.o $(SUPPORT_OBJECTS) $(PROGRAM_BASE) \
                                                      $(BUILD)/commands/LINK_INPUTS
	$(call link,-Wl$(comma)--as-needed $(CMOCKA_LIBS) $(TEST_LDFLAGS))

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.c.o $(FUZZ_SUPPORT_OBJECTS) \
                        $(call objects,$(BASE_SOURCES) $(GRAPHIO_SOURCES)) $(BUILD)/commands/LINK_INPUTS
	$(call link,-fsanitize=fuzzer $(TEST_LDFLAGS))

# The program, with faults injected where the colony calls the backend.
FAULTY_PROGRAM := $(BUILD)/tests/cli/gcolor-faulty
$(FAULTY_PROGRAM): $(call objects,tests/cli/faulty_backend.c) $(CLI_OBJECTS) $(PROGRAM_BASE) $(BUILD)/commands/LINK_INPUTS
	$(call link,-Wl$(comma)--wrap=open_cpu_backend)

# cmocka has no static library, so a copy travels beside the programs that go to a GPU node.
PORTABLE_CMOCKA := $(if $(filter 1,$(STATIC)),$(addsuffix /libcmocka.so.0,$(BUILD)/tests/gpu $(BUILD)/tests/bench))
$(PORTABLE_CMOCKA):
	$(call step,COPY) cp -L $(shell $(CC) -print-file-name=$(@F)) $@

# The checker of SAT proofs comes with the Python tests' packages, which `make test` installs first.
DRUP_PYTHON = $(if $(wildcard $(VENV)/test.installed),$(VENV)/bin/python,$(GCOLOR_DRUP_PYTHON))
RUN_TESTS = GCOLOR='$(abspath $(PROGRAM))' GCOLOR_SANITIZE='$(SANITIZE)' GCOLOR_CADICAL=$(CADICAL) GCOLOR_CLP=$(CLP) \
            GCOLOR_DRUP_PYTHON='$(DRUP_PYTHON)' scripts/run-tests.sh
CLI_TESTS := $(sort $(wildcard tests/cli/*.bats))
GPU_SUITE := $(GPU_TESTS) $(sort $(wildcard tests/gpu/*.bats))

.PHONY: test test-unit test-cli test-plain test-sanitize test-race test-gpu test-gpu-sanitize test-install
.PHONY: test-conda test-inside-conda unit-tests cli-tests gpu-tests benchmarks fuzz fuzzers
unit-tests: $(UNIT_TESTS)
cli-tests: $(PROGRAM) $(FAULTY_PROGRAM)
gpu-tests: $(PROGRAM) $(GPU_TESTS) $(PORTABLE_CMOCKA)
benchmarks: $(PROGRAM) $(BENCHMARKS) $(PORTABLE_CMOCKA)
fuzzers: $(FUZZERS)

# One suite after the other, under -j too: some tests send signals and wait for time limits.
test: cli-tests unit-tests gpu-tests
	@$(MAKE) test-python
	@$(MAKE) test-plain
	@$(MAKE) test-mpi
	@$(MAKE) test-sanitize

test-plain: cli-tests unit-tests gpu-tests
	@$(RUN_TESTS) $(UNIT_TESTS) $(CLI_TESTS) $(GPU_SUITE)

test-unit: unit-tests
	@$(RUN_TESTS) $(UNIT_TESTS)

test-cli: cli-tests
	@$(RUN_TESTS) $(CLI_TESTS)

# Of the three versions of a VECTORIZED function a machine runs one, and each is slow to instrument.
ONE_VERSION := $(if $(filter 1,$(SANITIZE_NATIVE)),-march=native "-Dtarget_clones(...)=")
test-sanitize:
	@$(MAKE) BUILD=$(BUILD)/sanitize SANITIZE=address,undefined OPTIMIZE='-O2 $(ONE_VERSION)' CUDA=0 STATIC=0 \
	  GPU_SUITE= GPU_TESTS= test-plain

CLANG ?= $(firstword $(shell command -v clang-22) clang)
test-race:
	@TSAN_OPTIONS=ignore_noninstrumented_modules=1:external_symbolizer_path=$$(command -v addr2line) \
	  $(MAKE) BUILD=$(BUILD)/race CC=$(CLANG) CXX='$(CLANG) --driver-mode=g++' SANITIZE=thread OPTIMIZE='-O1 -gdwarf-4' \
	  CUDA=0 STATIC=0 UNIT_TESTS='$(addprefix $(BUILD)/race/tests/unit/,test_threads test_prover)' test-unit

test-install: all wheel
	@$(RUN_TESTS) $(sort $(wildcard tests/install/*.bats))

# Warnings of the host's compilers are not errors there, since those move on by themselves.
DEVICE_WERROR := -Xcudafe --promote_warnings -Xptxas --warning-as-error
test-conda:
	@scripts/conda.sh $(BUILD)/conda/env $(MAKE) BUILD=$(BUILD)/conda PREFIX=$(BUILD)/conda/env NVCC=nvcc CUDA=1 CADICAL=1 \
	  CLP=1 ARCH=75 OPTIMIZE=-O1 STATIC=0 WERROR=0 $(if $(filter 1,$(WERROR)),NVCCFLAGS='$(DEVICE_WERROR)') \
	  NVCC_LAUNCHER= TEST_LDFLAGS= test-inside-conda

# What leans most on the libraries, of which conda has other versions than Debian.
CONDA_UNIT_TESTS := $(addprefix $(BUILD)/tests/unit/test_,formats formulas igraph methods output sat_memory tables)
test-inside-conda: install $(CONDA_UNIT_TESTS)
	@$(RUN_TESTS) $(CONDA_UNIT_TESTS) tests/conda/conda.bats tests/cli/formats.bats

# The first line fails, and says why, unless a GPU is usable.
test-gpu: gpu-tests
	@echo 'p edge 1 0' | $(PROGRAM) --backend gpu --quiet - >/dev/null
	@GCOLOR_REQUIRE_GPU=1 $(RUN_TESTS) $(GPU_SUITE)
ifeq ($(ASSERTS),0)
	@$(MAKE) BUILD=$(BUILD)/asserts ASSERTS=1 test-gpu
endif

test-gpu-sanitize: gpu-tests
	@scripts/sanitize-gpu.sh memcheck $(GPU_TESTS)
	@scripts/sanitize-gpu.sh racecheck $(GPU_TESTS)

fuzz:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=$(CLANG) SANITIZE=fuzzer-no-link,address,undefined OPTIMIZE=-O1 \
	  CUDA=0 CADICAL=0 CLP=0 STATIC=0 fuzzers
