cli_sources = files(
  'args.c',
  'cmd_check.c',
  'cmd_decode.c',
  'cmd_diff.c',
  'cmd_encode.c',
  'cmd_gen.c',
  'cmd_import.c',
  'cmd_new.c',
  'cmd_report.c',
  'cmd_sim.c',
  'cmd_tokens.c',
  'cmd_verify.c',
  'command.c',
  'commands.c',
  'help.c',
  'options/design.c',
  'options/kernel.c',
  'options/listen.c',
  'options/messages.c',
  'options/synth.c',
  'options/traffic.c',
  'options/verify_kernel.c',
)

# Here, because every folder has now added to shipped_files.
shipped_table = custom_target('shipped_table',
  input: shipped_files,
  output: 'shipped_table.c',
  command: [pack, 'shipped_files', '@INPUT@'],
  capture: true)

compiler_library = static_library('hgum-compiler', compiler_sources, shipped_table,
  gnu_symbol_visibility: 'hidden',  # the Python extension holds it, and exports none of it
  include_directories: root_includes,
  dependencies: [jansson, libm, pcap, runtime_dep])
compiler_dep = declare_dependency(link_with: compiler_library,
  include_directories: root_includes,
  dependencies: [jansson, libm, pcap, runtime_dep])

libdl = meson.get_compiler('c').find_library('dl', required: false)  # part of libc, where it is missing
cli_library = static_library('hgum-cli', tb_sources, cli_sources, dependencies: compiler_dep)
cli_dep = declare_dependency(link_with: cli_library, dependencies: [compiler_dep, libdl])

hgum = executable('hgum', 'main.c', dependencies: cli_dep, install: not meson.is_subproject())
