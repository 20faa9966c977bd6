compiler_sources += files(
  'columns.c',
  'des_tables.c',
  'program.c',
  'program_des.c',
  'program_ser.c',
  'rom.c',
  'ser_numbers.c',
  'ser_route.c',
  'shortcuts.c',
  'tags.c',
  'token_names.c',
  'tree.c',
)
