# scripts/setup.sh puts a Go here when the machine's own is too old.
export PATH := $(CURDIR)/.tools/go/bin:$(PATH)
# SQLite is C. One tag set everywhere, because each set compiles it again.
export CGO_ENABLED := 1
TAGS := -tags sqlite_fts5

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LINT_VERSION := v2.15.0
LINT_DIR := .tools/golangci-lint-$(LINT_VERSION)
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := .tools/actionlint-$(ACTIONLINT_VERSION)/actionlint
NFPM_VERSION := v2.46.3
NFPM := .tools/nfpm-$(NFPM_VERSION)/nfpm
# What is installed and packed.
TREE := bin/tree

.PHONY: build run dev test bench bench-agent bench-dock bench-lean bench-memory bench-vault lint generate clean bundle widgets setup-build setup-run setup-test setup-bench setup-widgets
.PHONY: install uninstall dist tree test-install setup-packages cross setup-cross
.PHONY: soak fuzz
.NOTPARALLEL:

build: bundle
	go build $(TAGS) -ldflags "-X main.version=$(VERSION)" -o bin/alcove ./cmd/alcove

run: setup-run build
	bin/alcove

# The chrome reloads as ui/src is edited. Its own home keeps your everyday Spaces out of it.
dev: setup-run build
	node scripts/bundle.mjs --watch & watcher=$$!; \
	trap 'kill $$watcher 2>/dev/null' EXIT; trap exit HUP INT TERM; \
	ALCOVE_HOME="$(CURDIR)/.tools/dev-home" ALCOVE_UI_DIR="$(CURDIR)/ui/dist" bin/alcove

# PREFIX and DESTDIR reach the script through the environment. Files for another machine need no browser here.
install: $(if $(DESTDIR),,setup-run) tree
	@$(TREE)/install.sh

uninstall:
	@packaging/install.sh --uninstall

dist: tree $(NFPM)
	packaging/dist.sh $(NFPM) $(TREE) dist

# With the commit's time and no path of this machine, one commit gives the same bytes each time.
tree dist: export SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null)
tree: bundle
	go build $(TAGS) -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o $(TREE)/bin/alcove ./cmd/alcove
	packaging/stage.sh $(TREE)

# The end-to-end tests run after the others, as all their Chromiums at once would starve each other.
# agent/tools takes longest and mostly waits, so it starts first.
test: setup-test bundle widgets
	go test $(TAGS) -count=1 -p 2 -timeout 14m ./agent/tools $$(go list $(TAGS) ./... | grep -vx alcove/tests)
	go test $(TAGS) -count=1 -parallel $$(($$(nproc) + 1)) -timeout 14m ./tests

# The faults at length, in about an hour and a half. For a part of it: make soak SOAK='-run SoakKills -soak.seed 7'
soak: setup-test bundle
	go test $(TAGS) -count=1 -v -parallel 1 -timeout 4h ./tests -run Soak -soak.kills 200 -soak.rounds 7 -soak.browse 1h $(SOAK)

# For one target, and longer: make fuzz FUZZ=Origin FUZZTIME=10m
FUZZTIME ?= 30s
fuzz: bundle
	scripts/fuzz.sh $(FUZZTIME) $(FUZZ)

# It installs the .deb on this machine for a minute, and builds a clone of the last commit with empty caches.
test-install: setup-packages dist
	go test $(TAGS),installed -count=1 -timeout 30m -v -run '^TestInstalled' ./tests

# For a part of it: make bench BENCH='-only start,switch -rounds 3'
bench: setup-test build
	go run $(TAGS) ./tests/benchspeed $(BENCH)

# For a part of it: make bench-agent BENCH='-tools alcove -rounds 2'
bench-agent: setup-bench build
	go run $(TAGS) ./tests/benchagent $(BENCH)

bench-dock: bundle
	go test $(TAGS) -run '^$$' -bench Dock -benchtime 500x ./shell

# To read what it recorded: make bench-lean BENCH='-keep FOLDER'
bench-lean: setup-bench bundle widgets
	go run $(TAGS) ./tests/benchlean $(BENCH)

bench-memory: bundle
	go test $(TAGS) -run '^$$' -bench Search -benchtime 50x ./agent/memory

bench-vault: bundle
	go test $(TAGS) -run '^$$' -bench Vault -benchtime 16x ./vault/exchange

lint: bundle widgets $(LINT_DIR)/golangci-lint $(ACTIONLINT)
	$(ACTIONLINT)
	$(LINT_DIR)/golangci-lint run
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc -p tests/widgets
	node_modules/.bin/tsc -p agent/harness/pi
	go run $(TAGS) ./shell/generate -check

# Windows is built whole. For macOS there is no C compiler, so SQLite is left out and no program is kept.
WINDOWS := GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
MACOS := GOOS=darwin GOARCH=arm64 CGO_ENABLED=0
# Not go vet, which would take in the tests too, and those are for Linux.
LINT_PRODUCT = $(LINT_DIR)/golangci-lint run --tests=false $$(go list $(TAGS) -deps ./cmd/alcove | sed -n 's|^alcove/|./|p')
cross: setup-cross bundle $(LINT_DIR)/golangci-lint
	$(WINDOWS) go build $(TAGS) -ldflags "-X main.version=$(VERSION)" -o bin/alcove.exe ./cmd/alcove
	$(WINDOWS) $(LINT_PRODUCT)
	$(MACOS) go build $(TAGS) -o /dev/null ./cmd/alcove
	$(MACOS) $(LINT_PRODUCT)

generate: bundle
	go run $(TAGS) ./shell/generate

clean:
	rm -rf bin dist packaging/dist ui/dist assets/dist agent/gate/dist agent/page/dist tests/widgets/dist

# Go embeds the bundles, so nothing compiles without them.
bundle: setup-build
	node scripts/bundle.mjs

# Pages of real widgets from npm, on which the agent's tools are tested.
widgets: setup-widgets
	node tests/widgets/bundle.mjs

setup-build setup-run setup-test setup-bench setup-widgets setup-packages setup-cross:
	@scripts/setup.sh $(@:setup-%=%)

$(LINT_DIR)/golangci-lint: | setup-build
	GOBIN="$(CURDIR)/$(LINT_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(ACTIONLINT): | setup-build
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

$(NFPM): | setup-build
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
