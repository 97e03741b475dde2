// Encodes an image in each format that stb writes, and decodes it again. Prints
// the bytes of both.

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <string.h>

enum { Width = 61, Height = 47, Channels = 3 };

static unsigned char encoded[1 << 16];
static int encodedSize;

static void append(void *context, void *bytes, int size) {
  (void)context;
  memcpy(encoded + encodedSize, bytes, size);
  encodedSize += size;
}

static int decodeAndPrint(void) {
  int width, height, channels;
  unsigned char *decoded = stbi_load_from_memory(encoded, encodedSize, &width,
                                                 &height, &channels, Channels);
  if (!decoded || width != Width || height != Height)
    return 0;
  fwrite(encoded, 1, encodedSize, stdout);
  fwrite(decoded, Channels, Width * Height, stdout);
  stbi_image_free(decoded);
  encodedSize = 0;
  return 1;
}

int main(void) {
  unsigned char image[Width * Height * Channels];
  for (unsigned index = 0; index < sizeof image; ++index)
    image[index] = index * index / 97 + index / (Width * Channels);

  int works =
      stbi_write_png_to_func(append, 0, Width, Height, Channels, image, 0) &&
      decodeAndPrint() &&
      stbi_write_jpg_to_func(append, 0, Width, Height, Channels, image, 80) &&
      decodeAndPrint() &&
      stbi_write_tga_to_func(append, 0, Width, Height, Channels, image) &&
      decodeAndPrint() &&
      stbi_write_bmp_to_func(append, 0, Width, Height, Channels, image) &&
      decodeAndPrint();
  return !works;
}
