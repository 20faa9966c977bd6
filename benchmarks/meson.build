subdir('hw')
subdir('sw')
subdir('handwritten')
subdir('link')
