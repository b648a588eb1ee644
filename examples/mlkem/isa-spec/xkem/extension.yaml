format: 1
name: Xkem
title: ML-KEM's NTT and Keccak
instructions: [kem.butterfly, kem.butterflies, kem.lwpi, kem.vkeccak.vx]
