format: 1
maskable: true
