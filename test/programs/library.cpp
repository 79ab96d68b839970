// Instantiates much of the standard library: thousands of small functions, with
// cleanups and landing pads.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <regex>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

int main() {
  const std::string Text = "b=2, a=10, c=x, b=5, a=1";
  const std::regex Pair("(\\w)=(\\w+)");
  std::map<std::string, std::vector<int>> Values;
  std::unordered_set<std::string> Rejected;
  for (std::sregex_iterator It(Text.begin(), Text.end(), Pair), End; It != End;
       ++It) {
    try {
      const int Value = std::stoi((*It)[2]);
      Values[(*It)[1]].push_back(Value);
    } catch (const std::invalid_argument &) {
      Rejected.insert(It->str());
    }
  }
  const std::function<bool(int, int)> Before = std::less<int>();
  for (auto &[Name, List] : Values) {
    std::stable_sort(List.begin(), List.end(), Before);
    std::printf("%s %d %d\n", Name.c_str(), List.front(), List.back());
  }
  std::printf("rejected %s\n", Rejected.begin()->c_str());
}
