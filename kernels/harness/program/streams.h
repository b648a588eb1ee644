#pragma once

// The file is closed, so its stream needs no flush when the program ends.
void harness_forget_stream(int file);
