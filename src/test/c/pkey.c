/*
 * ibsim's client leaves the P_Key index of a received MAD uninitialised. OpenSM tells subscribers apart by it, and so
 * would now and then keep a subscription twice, or refuse to end one. Preloaded into OpenSM, this gives index 0.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <unistd.h>

#define NEXT(name) ({ static __typeof__(name) *found; found ? found : (found = dlsym(RTLD_NEXT, #name)); })

struct umad_header {
  uint8_t before[56];
  uint16_t pkey_index;
};

ssize_t read(int fd, void *bytes, size_t room) {
  ssize_t size = NEXT(read)(fd, bytes, room);
  if (fd >= 1024 && fd < 2048 && size >= (ssize_t)sizeof(struct umad_header)) {
    ((struct umad_header *)bytes)->pkey_index = 0;
  }
  return size;
}
