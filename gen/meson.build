compiler_sources += files('design.c')

subdir('text')
subdir('c')
subdir('rom')
subdir('rtl')
subdir('ports')
subdir('link')
