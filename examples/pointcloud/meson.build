cloud_codec = custom_target('example_cloud',
  input: 'cloud.json',
  output: ['cloud.h'],
  command: [hgum, 'gen', '@INPUT@', '-o', '@OUTDIR@'])
static_library('example-scan', 'scan.c', cloud_codec)
