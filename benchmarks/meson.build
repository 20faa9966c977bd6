subdir('sw')
subdir('handwritten')
subdir('link')
