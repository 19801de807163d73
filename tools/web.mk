# The browser table's checks. Playing needs none of this: the client has no build step.

.PHONY: lint-web chromium test-hosting

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
apt_install = $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq $(1)

lint: lint-web

lint-web: node_modules/.installed
	npm run --silent lint

node_modules/.installed: package.json
	@command -v npm >/dev/null || { $(call apt_install,npm); } || \
		{ echo "The JavaScript checkers need Node.js 20 or newer, with npm."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

# The tests take the Chromium on PATH, or else the one that Playwright keeps.
# It waits for npm, since only one apt-get can run at a time.
chromium: .venv/installed-dev node_modules/.installed
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || \
		command -v google-chrome; } >/dev/null || \
		{ command -v apt-get >/dev/null && $(call apt_install,chromium-headless-shell); } || \
		$(BIN)/playwright install chromium

# Debian keeps nginx in /usr/sbin, which an ordinary user's PATH lacks.
test-hosting: export PATH := $(PATH):/usr/sbin
test-hosting: .venv/installed-dev
	@command -v nginx >/dev/null || { $(call apt_install,nginx-light); }
	@{ command -v firefox-esr || command -v firefox; } >/dev/null || { $(call apt_install,firefox-esr); }
	$(BIN)/pytest -q -s tests/hosting/through_nginx.py
