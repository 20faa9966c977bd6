compiler_sources += files(
  'output.c',
  'output_comment.c',
  'output_commit.c',
  'output_owner.c',
  'shipped.c', 'verilog_words.c',
)
