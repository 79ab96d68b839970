// For `ssapasses contexts`: what must survive while `fetch` waits?
__attribute__((annotate("suspends"))) void wait_for(int socket) {}
void read_into(char *buffer, int socket) { wait_for(socket); }

int fetch(int socket, int scale) {
  char buffer[256];
  int total = scale * scale;
  read_into(buffer, socket);
  return total + buffer[0];
}
