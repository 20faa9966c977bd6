cli_sources += files(
  'folders.c',
  'program.c',
)
