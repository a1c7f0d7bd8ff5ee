"""Python and JavaScript, confined by WebAssembly: on any system, with no privileges."""
