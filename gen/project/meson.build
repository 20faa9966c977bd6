compiler_sources += files('blank.c', 'kernel.c', 'model.c', 'options.c', 'schema_copy.c', 'template.c', 'write.c')

shipped_files += files(
  'model.h',
  'new_Makefile',
  'new_README.md',
  'new_host.c',
  'new_kernel.sv.in',
  'new_model.c.in',
  'new_reply.json',
  'new_request.json',
)
