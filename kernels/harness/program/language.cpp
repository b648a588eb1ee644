// What the language C++ needs where there is no standard library for it.
#include <stdlib.h>

#define WEAK __attribute__((weak))

WEAK void* operator new(size_t size) { return malloc(size); }
WEAK void* operator new[](size_t size) { return malloc(size); }
WEAK void operator delete(void* object) noexcept { free(object); }
WEAK void operator delete[](void* object) noexcept { free(object); }
WEAK void operator delete(void* object, size_t) noexcept { free(object); }
WEAK void operator delete[](void* object, size_t) noexcept { free(object); }

WEAK void* this_module __asm__("__dso_handle");
void call_pure_virtual() __asm__("__cxa_pure_virtual");
WEAK void call_pure_virtual() { abort(); }
