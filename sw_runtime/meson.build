runtime_headers += files('hgum_error.h', 'hgum_wire.h')

subdir('codec')
subdir('tokens')
subdir('link')

shipped_files += runtime_headers + runtime_sources

# Generated folders are flat, so the runtime's files include each other by bare name.
runtime_includes = include_directories('.', 'codec', 'tokens', 'link')
threads = dependency('threads')
runtime_library = static_library('hgum', runtime_sources,
  include_directories: runtime_includes,
  dependencies: threads,
  install: not meson.is_subproject(),
  override_options: ['c_std=c99'],
  c_args: ['-Wconversion'])
runtime_dep = declare_dependency(link_with: runtime_library,
  include_directories: runtime_includes,
  dependencies: threads)
