// shapes FILE SIDE...: C++ without its library. It writes the sum of some areas to FILE.
#include <stdio.h>
#include <stdlib.h>

namespace geometry {

struct Shape {
  virtual ~Shape() = default;
  virtual long area() const = 0;
};

template <int kHalves>
struct Part : Shape {
  explicit Part(long length) : side(length) {}
  long area() const override { return side * side * kHalves / 2; }
  long side;
};

__attribute__((noinline)) long area_of(const Shape& shape) { return shape.area(); }

}  // namespace geometry

struct Greeter {
  Greeter() noexcept { puts("before"); }
  ~Greeter() { puts("after"); }
} greeter;

int main(int argc, char** argv) {
  long total = 0;
  for (int i = 2; i < argc; ++i) {
    const long side = strtol(argv[i], nullptr, 10);
    geometry::Shape* shape = nullptr;
    if (i % 2) {
      shape = new geometry::Part<1>(side);
    } else {
      shape = new geometry::Part<2>(side);
    }
    total += geometry::area_of(*shape);
    delete shape;
  }
  FILE* const out = fopen(argv[1], "w");
  return !out || fprintf(out, "%ld\n", total) < 0 || fclose(out);
}
