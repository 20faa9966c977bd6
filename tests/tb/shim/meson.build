# hgum compiles the shims with each model. This target holds them to the project's warnings, and tells the
# linter their flags.
add_languages('cpp', native: false)
verilator = find_program('verilator')
verilator_include = run_command(verilator, '--getenv', 'VERILATOR_ROOT', check: true).stdout().strip() / 'include'

shim_codec = custom_target('shim_codec',
  input: cases_dir / 'hgum_nested/schema.json',
  output: 'm.h',
  command: [hgum, 'gen', '@INPUT@', '-o', '@OUTDIR@', '--name', 'm'])
shim_model = custom_target('shim_model',
  input: meson.project_source_root() / 'hw_rtl/common/hgum_skid.sv',
  output: 'Vmodel.h',
  command: [verilator, '--cc', '--trace', '--vpi', '--prefix', 'Vmodel', '--Mdir', '@OUTDIR@', '@INPUT@'])

static_library('shims', '../../../tb/shim/hgum_model.cpp', '../../../tb/shim/hgum_recode.c', shim_codec, shim_model,
  cpp_args: ['-DHGUM_RIG', '-isystem', verilator_include, '-isystem', verilator_include / 'vltstd'],
  override_options: ['optimization=0', 'cpp_std=gnu++17'])
