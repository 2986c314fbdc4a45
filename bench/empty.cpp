// The start-up cost of a contest program.
#include <iostream>

int main() { std::cout << std::flush; }
