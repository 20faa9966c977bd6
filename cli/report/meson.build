cli_sources += files(
  'batch.c',
  'costs.c',
  'describe.c',
  'harness.c',
  'print.c',
  'synth.c',
  'synth_options.c',
  'table.c',
  'targets.c',
  'timing.c',
)

shipped_files += files('hgum_synth_harness.sv')
