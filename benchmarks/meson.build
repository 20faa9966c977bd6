subdir('hw')
subdir('sw')
subdir('handwritten')
