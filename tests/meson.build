check = dependency('check')
cases_dir = meson.current_source_dir() / 'cases'

subdir('idl')
subdir('codec')
subdir('engine')
subdir('sim')
subdir('report')
subdir('ports')
subdir('link')
subdir('install')
