subdir('hw')
subdir('sw')
