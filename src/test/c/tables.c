/*
 * ibsim has no RMPP, and cuts the subnet administrator's tables to one MAD. Preloaded into OpenSM and its client, this
 * has a table travel as a file in TABLES_DIR, named after its transaction. A reader whose buffer is too small gets what
 * the kernel would give: the start, the length and ENOSPC.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(name) ({ static __typeof__(name) *found; found ? found : (found = dlsym(RTLD_NEXT, #name)); })

struct start {
  uint32_t agent, status, timeout, retries, length;
  uint8_t address[44];
  uint8_t version, class, class_version, method;
  uint8_t status_and_upper_id[8];
  uint32_t lower_id;
};

enum { ONE_MAD = 64 + 256 };

/* The table that has been announced on a descriptor, and not yet read whole. */
static struct { int fd, file; struct start start; } waiting = {.fd = -1};

static bool is_table(int fd, const struct start *start, ssize_t size) {
  return fd >= 1024 && fd < 2048 && size >= (ssize_t)sizeof *start && start->class == 0x03 && start->method == 0x92;
}

static int open_table(const struct start *start, int flags) {
  char path[4096];
  snprintf(path, sizeof path, "%s/table-%x", getenv("TABLES_DIR"), start->lower_id);
  int file = open(path, flags, 0600);
  if (flags == O_RDONLY) {
    unlink(path);
  }
  return file;
}

ssize_t write(int fd, const void *bytes, size_t size) {
  if (!is_table(fd, bytes, size)) {
    return NEXT(write)(fd, bytes, size);
  }
  int file = open_table(bytes, O_WRONLY | O_CREAT | O_TRUNC);
  if (pwrite(file, bytes, size, 0) != (ssize_t)size) {
    abort();
  }
  close(file);
  ssize_t sent = NEXT(write)(fd, bytes, size > ONE_MAD ? ONE_MAD : size);
  return sent < 0 ? sent : (ssize_t)size;
}

ssize_t read(int fd, void *bytes, size_t room) {
  if (fd < 0 || fd != waiting.fd) {
    ssize_t size = NEXT(read)(fd, bytes, room);
    int file = is_table(fd, bytes, size) ? open_table(bytes, O_RDONLY) : -1;
    if (file < 0) {
      return size;
    }
    waiting.fd = fd;
    waiting.file = file;
    memcpy(&waiting.start, bytes, sizeof waiting.start);
  }
  struct stat table;
  fstat(waiting.file, &table);
  ssize_t size = pread(waiting.file, bytes, room, 0);
  waiting.start.length = table.st_size;
  memcpy(bytes, &waiting.start, sizeof waiting.start);
  if (size < table.st_size) {
    errno = ENOSPC;
    return -1;
  }
  close(waiting.file);
  waiting.fd = -1;
  return size;
}

/* ibsim's client has handed over the one MAD that it had, and would wait for another. */
int poll(struct pollfd *fds, nfds_t count, int timeout) {
  for (nfds_t n = 0; n < count; n++) {
    if (waiting.fd >= 0 && fds[n].fd == waiting.fd) {
      fds[n].revents = POLLIN;
      return 1;
    }
  }
  return NEXT(poll)(fds, count, timeout);
}
