# `make help` lists the targets and the variables.
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

ifneq ($(filter setup,$(MAKECMDGOALS)),)
include mk/setup.mk
else
.DEFAULT_GOAL := all
include mk/config.mk
include mk/build.mk
include mk/library.mk
include mk/install.mk
include mk/python.mk
include mk/test.mk
include mk/lint.mk
include mk/mpi.mk

.PHONY: all demo clean help
all: $(PROGRAM) libraries manual

demo: $(PROGRAM)
	$(PROGRAM) --time-limit 60 --output $(BUILD)/le450.sol instances/le450.col
	$(PROGRAM) verify instances/le450.col $(BUILD)/le450.sol

clean:
	rm -rf $(addprefix $(BUILD)/,$(OUTPUTS))

help:
	@cat mk/help.txt
endif
