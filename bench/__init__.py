"""Times linkrank beside its peers, through the C ABI. docs/performance.md gives the method."""
