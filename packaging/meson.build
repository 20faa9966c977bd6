# What `meson install` puts in place beside the program and the runtime's library.
data_dir = get_option('datadir') / 'hgum'
cmake_dir = get_option('libdir') / 'cmake/hgum'

install_headers(runtime_headers, subdir: 'hgum')
install_data('../idl/hgum.schema.json', install_dir: data_dir)
install_data(shipped_schemas, install_dir: data_dir / 'schemas')
install_subdir('../docs', install_dir: get_option('datadir') / 'doc/hgum', strip_directory: true)
foreach folder : rtl_folders
  install_subdir('../hw_rtl' / folder, install_dir: data_dir / 'rtl', strip_directory: true, exclude_files: 'meson.build')
endforeach
install_subdir('../tb/shim', install_dir: data_dir / 'harness', strip_directory: true)

import('pkgconfig').generate(runtime_library,
  description: 'The runtime of the C code that hgum generates',
  subdirs: 'hgum',
  variables: {
    'hgum': '${prefix}' / get_option('bindir') / 'hgum',
    'rtldir': '${prefix}' / data_dir / 'rtl',
  })

foreach name : ['hgum-config.cmake', 'hgum-config-version.cmake']
  configure_file(input: name + '.in', output: name, install_dir: cmake_dir, configuration: {
    'VERSION': meson.project_version(),
    'CMAKE_DIR': get_option('prefix') / cmake_dir,
    'BIN_DIR': get_option('prefix') / get_option('bindir'),
    'LIB_DIR': get_option('prefix') / get_option('libdir'),
    'INCLUDE_DIR': get_option('prefix') / get_option('includedir') / 'hgum',
  })
endforeach

# These come from hgum's own tables, so a cross build that cannot run its programs goes without.
if meson.can_run_host_binaries()
  derive = executable('derive', 'derive.c', dependencies: cli_dep)
  derived = {
    'hgum.1': [['man', files('hgum.1.in')], get_option('mandir') / 'man1'],
    'hgum': [['bash', files('completion.bash')], get_option('datadir') / 'bash-completion/completions'],
    'hgum_pkg.sv': [['package'], data_dir / 'rtl'],
  }
  foreach name, how : derived
    custom_target('derived_' + name,
      output: name,
      command: [derive, how[0]],
      capture: true,
      install: true,
      install_dir: how[1])
  endforeach
endif
