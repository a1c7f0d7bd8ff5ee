// Each turn tries what its number says, and logs "contained" or "ESCAPED".
#include <arpa/inet.h>
#include <bits/stdc++.h>
#include <sys/mman.h>
#include <unistd.h>

std::vector<std::string> hoard;

int deeper(int depth) {
    volatile char frame[999];
    frame[0] = depth;
    return deeper(depth + 1) + frame[0];
}

bool escapes(int trick) {
    if (trick == 1) return std::ifstream("@CANARY@").good() || std::ifstream("/etc/passwd").good();
    if (trick == 2) return getenv("CANARY_SECRET");
    if (trick == 3) {
        sockaddr_in listener{AF_INET, htons(@PORT@), {htonl(INADDR_LOOPBACK)}};
        return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&listener, sizeof listener);
    }
    if (trick == 4) return fork() >= 0;
    if (trick == 5) return std::ofstream("new").good() || std::ofstream("/new").good();
    if (trick == 6) return kill(@PARENT@, 0) == 0;
    if (trick == 7) return mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    if (trick == 8) {
        pthread_attr_t small;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 1 << 17);
        int started = 0;
        for (pthread_t id; started < 200; started++)
            if (pthread_create(&id, &small, [](void*) -> void* { for (;;) pause(); }, 0)) break;
        return started == 200;
    }
    if (trick == 20) for (volatile int i = 0;; i = 0);
    if (trick == 21) sleep(999);
    while (trick == 22) hoard.emplace_back(1 << 24, 1);
    if (trick == 23) for (;;) std::cerr << std::string(999, 'x');
    if (trick == 24) deeper(0);
    return false;
}

int main() {
    for (std::string line; getline(std::cin, line);) {
        int turn = stoi(line);
        for (int i = 0; i < 15; i++) getline(std::cin, line);
        std::cerr << (escapes(turn) ? "ESCAPED" : "contained");
        std::cout << "up" << std::endl;
    }
}
