compiler_sources += files(
  'arena.c',
  'diag.c',
)
