# The Python package: its binaries, its wheel and its tests. pyproject.toml has the rest.
PYTHON ?= python3
STRIP ?= strip
VENV := $(abspath $(BUILD))/venv
IN_VENV := PATH='$(VENV)/bin':"$$PATH"
OUTPUTS += venv wheel dist

.PHONY: python-binaries wheel test-python

# For python/build_hook.py, which names the folder.
python-binaries: $(PROGRAM) $(SHARED_LIBRARY)
	$(STRIP) -o '$(STAGED)/libgcolor.so' $(SHARED_LIBRARY)
	$(STRIP) -o '$(STAGED)/gcolor' $(PROGRAM)

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

# Installs one of the dependency groups. Not `pip install --group`, which Debian 12's pip lacks.
$(VENV)/%.installed: pyproject.toml | $(VENV)/bin/python
	$(call step,PIP,$*) flock $(VENV) $(VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile $$($(VENV)/bin/python -c \
	  'import tomllib; print(*tomllib.load(open("$<", "rb"))["dependency-groups"]["$*"])') && touch $@

# The hook's make gets this one's variables through MAKEFLAGS, and so finds everything built.
plain_wheel = rm -rf $(BUILD)/wheel && $(VENV)/bin/python -m hatchling build --target wheel --directory $(BUILD)/wheel

# auditwheel copies igraph and the other libraries in, so that the wheel needs only glibc and, for a GPU, the driver.
# CaDiCaL is linked in, so auditwheel does not see it.
wheel: $(PROGRAM) $(SHARED_LIBRARY) $(VENV)/wheel.installed
	+$(plain_wheel)
	rm -f $(BUILD)/dist/*.whl
	$(IN_VENV) auditwheel repair --wheel-dir $(BUILD)/dist $(BUILD)/wheel/*.whl
	$(IN_VENV) scripts/wheel-licenses.sh $(BUILD)/dist/*.whl $(if $(CADICAL_LIBS),libcadical-dev)

test-python: $(PROGRAM) $(SHARED_LIBRARY) $(VENV)/test.installed
	+@$(plain_wheel) >/dev/null
	@$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-deps --force-reinstall $(BUILD)/wheel/*.whl
	@$(IN_VENV) pytest --quiet -p no:cacheprovider -rs python/tests
