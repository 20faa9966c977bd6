cli_sources += files(
  'cmd_check.c',
  'cmd_decode.c',
  'cmd_encode.c',
  'cmd_gen.c',
  'cmd_new.c',
  'cmd_report.c',
  'cmd_sim.c',
  'cmd_tokens.c',
  'cmd_verify.c',
)

subdir('design')
subdir('sim')
subdir('report')
subdir('new')

compiler_library = static_library('hgum-compiler', compiler_sources,
  include_directories: root_includes,
  dependencies: [jansson, runtime_dep])
compiler_dep = declare_dependency(link_with: compiler_library,
  include_directories: root_includes,
  dependencies: [jansson, runtime_dep])
