check = dependency('check')
cases_dir = meson.current_source_dir() / 'cases'

# A unit test defines test_suite(): see unit.h.
unit_library = static_library('unit', 'unit.c', dependencies: check, include_directories: root_includes)
unit_dep = declare_dependency(link_with: unit_library, dependencies: check, include_directories: root_includes)

# A script sources lib.sh. Register it with `env: test_env, depends: hgum`.
test_env = {
  'HGUM': hgum.full_path(),
  'HGUM_BUILD': meson.project_build_root(),
  'HGUM_CASES': cases_dir,
  'HGUM_SOURCE': meson.project_source_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.project_source_root() + ':' + meson.project_build_root() / 'python',
  'XDG_CACHE_HOME': meson.project_build_root() / 'cache',
}

# The PyPI tools that ./dev installs come first, however meson is started.
tools_env = environment()
tools_env.prepend('PATH', meson.project_source_root() / '.venv/bin')
# The suite long runs only when it is asked for: it would take ./dev test past a quarter of an hour.
add_test_setup('tools', env: tools_env, timeout_multiplier: 3, exclude_suites: 'long', is_default: true)

# A folder for each of the source's. Later ones use helpers of earlier ones.
foreach folder : ['base', 'idl', 'idl/import', 'schemas',
                  'gen/text', 'gen/c', 'gen/rtl', 'gen/ports', 'gen/whole', 'gen/wiring', 'gen/vhdl', 'gen/link', 'gen/lanes',
                  'sw_runtime/tokens', 'sw_runtime/link', 'hw_rtl', 'hw_rtl/link', 'hw_rtl/lanes',
                  'tb/shim', 'tb/sim', 'tb/verify', 'tb/kernel_verify', 'tb/serve', 'tb/synth',
                  'cli', 'python', 'examples', 'docs', 'packaging', 'measure']
  subdir(folder)
endforeach
