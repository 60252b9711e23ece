/* Uses what Bionic has and glibc lacks, as the game is loaded. A wrong answer fails every test. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = "abcdef";

static int read_letters(void* cookie, char* bytes, int size) {
  fpos_t* position = cookie;
  int count = 0;
  while (count < size && letters[*position] != '\0') bytes[count++] = letters[(*position)++];
  return count;
}

static fpos_t seek_letters(void* cookie, fpos_t offset, int whence) {
  fpos_t* position = cookie;
  return *position = whence == SEEK_CUR ? *position + offset : offset;
}

__attribute__((constructor)) static void use_bionic(void) {
  fpos_t position = 0;
  FILE* file = funopen(&position, read_letters, NULL, seek_letters, NULL);
  if (fseek(file, 2, SEEK_SET) != 0 || fgetc(file) != 'c' || fclose(file) != 0) abort();

  char text[5];
  if (strlcpy(text, "ab", sizeof text) != 2 || strlcat(text, letters, sizeof text) != 8) abort();
  if (strcmp(text, "abab") != 0) abort();
}
