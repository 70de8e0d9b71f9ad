version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - forbidigo
    - intrange
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Printing is checked where the writer is flushed. Files are written through
      # internal/base/safefile, so one that is closed elsewhere was only read.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close
        - (*os.Root).Close
        - (io/fs.File).Close
    forbidigo:
      forbid:
        - pattern: ^math\.(Exp|Exp2|Pow|Sinh|Cosh|Tanh|Erf|Erfc|Gamma)$
          msg: its last bit depends on the processor; use internal/base/portable
    misspell:
      mode: restricted # comments only: Go's own names are American
      locale: UK
      ignore-rules:
        - legalize # the usual name of the Delaunay step
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
  exclusions:
    rules:
      - linters: [forbidigo]
        path: _test\.go$|^internal/base/portable/

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
