# What to build with: the user's variables, what was detected, and the flags that follow.
# These two are not taken from the environment, where conda and clusters give them other meanings.
BUILD := build
ARCH :=
STATIC ?= 0
WERROR ?= 0
SANITIZE ?=
ASSERTS ?= $(if $(SANITIZE),1,0)
EXTRA_SOURCES ?=
PKG_CONFIG ?= pkg-config
CFLAGS ?= -g
CXXFLAGS ?= -g

empty :=
space := $(empty) $(empty)
comma := ,

VERSION := $(shell sed -n 's/.*GCOLOR_VERSION "\(.*\)"/\1/p' include/gcolor.h)

ifndef NVCC
NVCC := $(firstword $(if $(CUDA_HOME),$(wildcard $(CUDA_HOME)/bin/nvcc)) $(shell command -v nvcc) \
                    $(wildcard /usr/local/cuda/bin/nvcc))
endif
ifndef CUDA
CUDA := $(if $(NVCC),1,0)
endif
ifndef CADICAL
CADICAL := $(shell $(CXX) $(CPPFLAGS) -M -include cadical.hpp -x c++ /dev/null >/dev/null 2>&1 && echo 1 || echo 0)
endif
ifndef CLP
CLP := $(shell $(PKG_CONFIG) --exists clp 2>/dev/null && echo 1 || echo 0)
endif
$(foreach switch,CUDA CADICAL CLP STATIC WERROR ASSERTS,\
  $(if $(filter 0 1,$($(switch))),,$(error $(switch) takes 0 or 1, not '$($(switch))')))

# conda's pkg-config would look for the libraries under PREFIX, which is right only while conda builds a package.
ifeq ($(origin PREFIX)$(CONDA_BUILD),command line)
unexport PREFIX
endif

PACKAGES := igraph libarchive jansson libutf8proc libxml-2.0 zlib
CLP_PACKAGE := $(if $(filter 1,$(CLP)),clp)
MISSING_PACKAGES := $(shell for p in $(PACKAGES) $(CLP_PACKAGE); do $(PKG_CONFIG) --exists $$p 2>/dev/null || echo $$p; done)
ifneq ($(and $(MISSING_PACKAGES),$(filter-out clean dist help test-conda uninstall,$(or $(MAKECMDGOALS),all))),)
$(error $(PKG_CONFIG) does not find $(MISSING_PACKAGES). Run 'make setup', or see docs/install.md)
endif
# As system headers, so that our warnings do not apply to them.
PACKAGE_INCLUDES := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) $(CLP_PACKAGE) 2>/dev/null))

PREPROCESS := -D_GNU_SOURCE $(if $(filter 0,$(CADICAL)),-DGCOLOR_WITHOUT_CADICAL) \
              $(if $(filter 0,$(CLP)),-DGCOLOR_WITHOUT_CLP) -Iinclude -I. $(PACKAGE_INCLUDES) $(CPPFLAGS)
WARNINGS := -Wall -Wextra -Wshadow -Wconversion $(if $(filter 1,$(WERROR)),-Werror)
# An instrumented loop cannot be vectorized, and clang says so for each `omp simd`.
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer \
                     $(if $(findstring clang,$(CC)),-Wno-pass-failed))
# No -march: the CPU kernels carry a version for each instruction set and choose at run time.
ASSERT_FLAGS := $(if $(filter 0,$(ASSERTS)),-DNDEBUG,-UNDEBUG)
HOST_FLAGS := $(ASSERT_FLAGS) -O3 -fopenmp-simd -pthread -fPIC -fvisibility=hidden $(SANITIZER_FLAGS)

# The user's flags come first, so that the -O2 of a packaging environment does not replace -O3. OPTIMIZE does.
COMPILE_C := $(CC) -std=c11 $(PREPROCESS) $(WARNINGS) $(CFLAGS) $(HOST_FLAGS) $(OPTIMIZE)
COMPILE_CXX := $(CXX) -std=c++17 $(PREPROCESS) $(WARNINGS) $(CXXFLAGS) $(HOST_FLAGS) $(OPTIMIZE)

ifeq ($(CUDA),1)
ifeq ($(NVCC),)
$(error CUDA=1, but there is no nvcc. Put it on the PATH, or set NVCC or CUDA_HOME)
endif
# Machine code for sm_X0 also runs on the later cards of family X, Jetsons aside.
ifndef ARCH
KNOWN_ARCH := $(filter-out 3% 5% 6% 70 72,$(patsubst sm_%,%,$(shell $(NVCC) --list-gpu-code | sort -V)))
ARCH := $(filter 75 80 90 100 110 120,$(KNOWN_ARCH))
LAST_COMMAND := $(subst $(comma)code=, ,$(file <$(BUILD)/commands/COMPILE_CUDA))
HAS_EVERY_FAMILY := $(if $(filter-out $(LAST_COMMAND),$(addprefix sm_,$(ARCH))),,yes)
# What only runs here is compiled for the cards at hand, or else for the oldest, whose PTX serves all. A build for every
# family that is already there stays.
ifeq ($(filter-out demo test% %-tests,$(or $(MAKECMDGOALS),all))$(filter test-install,$(MAKECMDGOALS))$(HAS_EVERY_FAMILY),)
CARDS := $(subst .,,$(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null))
ARCH := $(or $(filter $(CARDS),$(KNOWN_ARCH)),$(firstword $(ARCH)))
endif
endif
ARCH_LIST := $(shell printf '%s\n' $(patsubst sm_%,%,$(subst $(comma),$(space),$(ARCH))) | sort -uV)
ifneq ($(filter ptx%,$(ARCH_LIST)),)
$(if $(word 2,$(ARCH_LIST)),$(error ARCH=ptxNN stands alone: a list of architectures already includes PTX))
ARCH_FLAGS := -DGCOLOR_PTX_ONLY
else
ARCH_FLAGS := $(foreach arch,$(ARCH_LIST),-gencode arch=compute_$(arch),code=sm_$(arch))
endif
# The newest PTX is the best for later cards. The oldest serves those in between that no machine code fits.
PTX_LIST := $(sort $(patsubst ptx%,%,$(firstword $(ARCH_LIST)) $(lastword $(ARCH_LIST))))
ARCH_FLAGS += $(foreach arch,$(PTX_LIST),-gencode arch=compute_$(arch),code=compute_$(arch)) \
              $(if $(word 2,$(ARCH_LIST)),--threads 0)

COMPILE_CUDA := $(NVCC) -std=c++17 $(ASSERT_FLAGS) -O3 -lineinfo $(ARCH_FLAGS) -Iinclude -I. \
                -Xcompiler -fPIC,-fvisibility=hidden,-Wall,-Wextra $(if $(filter 1,$(WERROR)),--Werror=all-warnings) \
                $(NVCCFLAGS)

# Toolkits are laid out in several ways, so nvcc is asked where it would look.
CUDA_PLAN := $(subst ",,$(shell $(NVCC) --dryrun -x cu /dev/null 2>&1 | grep -E ' (LIBRARIES|(SYSTEM_)?INCLUDES)='))
CUDA_LIBRARY_DIRS := $(filter-out %/stubs,$(patsubst -L%,%,$(filter -L%,$(CUDA_PLAN))))
CUDA_LIBS := $(addprefix -L,$(abspath $(CUDA_LIBRARY_DIRS))) -lcudart_static -ldl -lrt
endif

CADICAL_LIBS := $(if $(filter 1,$(CADICAL)),-lcadical)
# Not `pkg-config --libs clp`: that adds ClpSolver, the code of CLP's command line.
CLP_LIBS := $(if $(CLP_PACKAGE),$(shell $(PKG_CONFIG) --libs-only-L clp 2>/dev/null) -lClp -lCoinUtils)
# glibc has iconv itself, but the header of conda's libiconv takes the place of its own.
ICONV_LIBS := $(shell $(CC) $(PACKAGE_INCLUDES) $(CPPFLAGS) $(CFLAGS) -dM -E -include iconv.h -x c /dev/null 2>/dev/null | \
                      grep -q _LIBICONV_VERSION && echo -liconv)
CXX_RUNTIME := $(if $(filter 1,$(CUDA) $(CADICAL) $(CLP)),-lstdc++)
SHARED_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) $(ICONV_LIBS) $(CADICAL_LIBS) $(CLP_LIBS) $(CUDA_LIBS) \
               $(CXX_RUNTIME) -pthread -ldl -lm

ifeq ($(STATIC),1)
# Not `pkg-config --static igraph libarchive`: that names BLAS, GLPK and more, which gcolor never calls.
XML_LIBS := $(filter-out -lm -ldl -lpthread -pthread -licudata,$(shell $(PKG_CONFIG) --static --libs libxml-2.0))
STATIC_SOURCES := $(if $(filter -licuuc,$(XML_LIBS)),mk/no_icu_data.c)
# CLP factorizes the dense part of a basis with LAPACK, which is Fortran. Only some processors have a libquadmath.
QUADMATH := $(if $(filter /%,$(shell $(CC) -print-file-name=libquadmath.a)),-lquadmath)
LAPACK_LIBS := $(if $(CLP_PACKAGE),-llapack -lblas -lgfortran $(QUADMATH))
LIBS := $(shell $(PKG_CONFIG) --libs-only-L $(PACKAGES)) -static-libgcc -Wl,-Bstatic -ligraph -larchive -ljansson \
        -lutf8proc $(XML_LIBS) $(CLP_LIBS) $(LAPACK_LIBS) -lz -llzma -lbz2 -lzstd -lnettle $(CADICAL_LIBS) \
        -Wl,-Bdynamic $(CUDA_LIBS) -l:libstdc++.a -pthread -ldl -lm
else
LIBS := $(SHARED_LIBS)
endif
LINK := $(CC) $(SANITIZER_FLAGS) $(LDFLAGS)
