compiler_sources += files(
  'names.c',
  'output.c',
  'output_comment.c',
  'output_commit.c',
  'output_owner.c',
  'shipped.c',
  'verilog_words.c',
)
shipped_files += files(
  'reserved_c.txt',
  'reserved_c_platforms.txt',
  'reserved_headers.txt',
  'reserved_headers_any_case.txt',
  'reserved_verilog.txt',
)
