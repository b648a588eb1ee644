format: 1
name: Xchacha
instructions: [acme.xorrol]
