# Needs Go, a C compiler, Java 17 or newer, and Maven. The rest is fetched on first use.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X main.version=$(VERSION)
LINTER  ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

# Narrow a run with, for example: make test PACKAGES=./graph TESTFLAGS='-run Schema'
PACKAGES  ?= ./...
TESTFLAGS ?= -race

# Property tests draw the same cases every time. Set another seed to explore.
RAPID_SEED ?= 7411
export RAPID_SEED

# No test's Neo4j lives long enough to gain from Java's optimising compiler.
WITH_NEO4J := JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 go run ./internal/testenv/withneo4j

.PHONY: build demo test test-interop snapshots lint bench dist clean

build: ## Build bin/kith
	go build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/kith

demo: build ## Remember a short story and answer questions about it
	bin/kith demo

# Three packages at a time keep two cores busy while some wait for a process.
test: ## Run the tests on a throwaway Neo4j
	$(WITH_NEO4J) go test -timeout 30m -p 3 $(TESTFLAGS) $(PACKAGES)
	go test -run PureGo ./internal/embed

test-interop: ## Run the tests that need Chromium, Node or Python
	$(WITH_NEO4J) go test -timeout 30m -tags interop -run '^TestInterop' $(PACKAGES)

snapshots: ## Record additions to the API, the MCP tools, the flags and the settings
	KITH_UPDATE_SNAPSHOTS=1 $(WITH_NEO4J) go test -count 1 -run 'Snapshot' $(PACKAGES)

lint: ## Run go vet and golangci-lint
	go vet $(PACKAGES)
	$(LINTER) run $(PACKAGES)

bench: build ## Measure speed and memory on generated data; pass options in BENCHFLAGS
	go run ./bench speed $(BENCHFLAGS)

# ONNX Runtime needs cgo, so each platform's archive is built on that platform,
# or with GOOS, GOARCH and a cross compiler in CC.
ARCHIVE = kith-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)

dist: ## Pack this platform's release archive in dist/
	rm -rf dist/$(ARCHIVE)
	CGO_ENABLED=1 go build -trimpath -ldflags '$(LDFLAGS)' -o dist/$(ARCHIVE)/ ./cmd/kith
	cp -R README.md LICENSE config.yaml docs dist/$(ARCHIVE)/
	tar -C dist -czf dist/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -rf dist/$(ARCHIVE)

clean: ## Remove what was built
	rm -rf bin dist
