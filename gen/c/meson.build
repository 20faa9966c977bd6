compiler_sources += files(
  '../text/names.c',
  'check.c',
  'code.c',
  'codec.c',
  'decode.c',
  'encode.c',
  'identifiers.c',
  'macros.c',
  'shape.c',
  'sharing.c',
  'size.c',
  'stream.c',
  'types.c',
  'views.c',
  'walk.c',
)
shipped_files += files(
  '../text/reserved_c.txt',
  '../text/reserved_c_platforms.txt',
  '../text/reserved_headers.txt',
  '../text/reserved_headers_any_case.txt',
  '../text/reserved_verilog.txt',
)
