// Draws "box X0 Y0 X1 Y1" as a text PPM that is named after the input.
#include <cstdio>
#include <string>

int main(int, char** words) {
  int x0, y0, x1, y1;
  std::fscanf(std::fopen(words[1], "r"), "box %d %d %d %d", &x0, &y0, &x1, &y1);
  std::FILE* out = std::fopen((std::string(words[1]) + ".ppm").c_str(), "w");
  std::fprintf(out, "P3 8 6 255\n");
  for (int i = 0; i < 48; ++i) {
    std::fprintf(out, "%d 0 0\n", x0 <= i % 8 && i % 8 < x1 && y0 <= i / 8 && i / 8 < y1 ? 255 : 0);
  }
}
