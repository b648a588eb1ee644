format: 1
name: Xspeck
instructions: [acme.vspeck.vv]
