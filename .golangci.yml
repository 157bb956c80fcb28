version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: ["(*github.com/coder/websocket.Conn).CloseNow"]
    staticcheck:
      checks: [all, -ST1005, -ST1003] # errors are sentences for users, and may end in a question
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: unreachable-code
        - name: unused-parameter
  exclusions:
    presets: [std-error-handling]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
