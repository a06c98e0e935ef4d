version: "2"

run:
  build-tags: [sqlite_fts5, installed]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableChecksOnMethods, disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
    depguard:
      # Imports point one way: cmd → shell → agent → spaces, vault. A name that ends in $ is
      # that package alone; any other covers the packages below it too.
      rules:
        leaves:
          files: ["${base-path}/bus/**", "${base-path}/origin/**", "${base-path}/plural/**", "${base-path}/problem/**", "${base-path}/tilde/**", "${base-path}/whole/**", "${base-path}/x11/**", "${base-path}/ui/**", "${base-path}/assets/**", "!$test"]
          deny:
            - { pkg: alcove/, desc: a leaf package imports nothing of Alcove's }
        spaces:
          files: ["${base-path}/spaces/**", "${base-path}/vault/**"]
          deny:
            - { pkg: alcove/agent, desc: spaces and vault lie below agent }
            - { pkg: alcove/shell, desc: spaces and vault lie below shell }
        agent:
          files: ["${base-path}/agent/**"]
          deny:
            - { pkg: alcove/shell, desc: "agent declares what it needs, and shell implements it" }
        below-spaces:
          files: ["${base-path}/spaces/*/**", "!$test"]
          deny:
            - { pkg: alcove/spaces$, desc: no package imports its parent }
        below-agent:
          files: ["${base-path}/agent/*/**", "!$test"]
          deny:
            - { pkg: alcove/agent$, desc: no package imports its parent }
        below-shell:
          # shell/generate is a program, which reads the command table.
          files: ["${base-path}/shell/*/**", "!${base-path}/shell/generate/**", "!$test"]
          deny:
            - { pkg: alcove/shell$, desc: no package imports its parent }
        product:
          files: ["$all", "!$test", "!${base-path}/tests/**"]
          deny:
            - { pkg: alcove/tests, desc: test fixtures stay out of the product }
        rod:
          files: ["$all", "!${base-path}/tests/**"]
          deny:
            - { pkg: github.com/go-rod/rod$, desc: it pulls in lib/cdp and lib/launcher }
            - { pkg: github.com/go-rod/rod/lib/cdp, desc: "it reads our command line, and panics on a bad frame" }
            - { pkg: github.com/go-rod/rod/lib/launcher, desc: it opens a debugging port and turns off site isolation }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
