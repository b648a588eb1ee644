// Encrypts one packet with UEA2, on ../kernels/snow3g_plain.c.
#include "uea2/uea2.h"

#include "input.h"
#include "snow3g/snow3g.h"

enum { PACKET_BYTES = 1500, COUNT = 1, BEARER = 2, DIRECTION = 0 };

TIMED void encrypt(const uint8_t key[16], uint8_t packet[PACKET_BYTES]) {
  uint32_t iv[4];
  snow_state state;
  uea2_iv(iv, COUNT, BEARER, DIRECTION);
  snow3g_start(&state, key, iv);
  snow_snow3g_xor(&state, packet, packet, PACKET_BYTES);
}

int main(int argc, char** argv) {
  static _Alignas(64) struct {
    uint8_t key[16], packet[PACKET_BYTES];
  } input;
  fill(&input, sizeof input, argc, argv);
  encrypt(input.key, input.packet);
  print_hex(input.packet, sizeof input.packet);
}
