#include "games/bedrock/molang.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/strings.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;
using base::u32;

constexpr std::size_t max_brackets = 64;

/// These run from the loosest to the tightest. "<=" comes before "<", so that the longer sign is tried first.
constexpr std::array<std::array<std::string_view, 4>, 4> signs_by_precedence{
    {{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}}};

bool compares_as(std::string_view sign, const Value& left, const Value& right) {
    if (sign == "==" || sign == "!=") return (left == right) == (sign == "==");
    return left == right ? sign.ends_with('=') : (left.number < right.number) == sign.starts_with('<');
}

class ConditionParser {
public:
    ConditionParser(const base::Document& file, const base::Json& json, const States& states, Decisions& decisions,
                    base::Diagnostics& diagnostics)
        : file_(file), json_(json), states_(states), decisions_(decisions), diagnostics_(diagnostics) {}

    Decision parse() {
        const Operand whole = binary(0);
        if (position() != text_.size()) refuse_the_rest();
        return truth_of(whole);
    }

private:
    struct Operand {
        Decision decision;  ///< its leaves are indexes in values_
        std::size_t start = 0;
        bool is_text = false;
        const State* state = nullptr;  ///< set if it is a bare query
    };

    /// Returns the place of a character of the condition. If the JSON string has an escape, which would shift the
    /// columns, returns the place of the whole string.
    base::Place place(std::size_t at) const {
        const bool is_verbatim = file_.text->content().substr(json_.offset + 1).starts_with(text_);
        return file_.text->place(json_.offset + (is_verbatim ? 1 + at : 0));
    }

    [[noreturn]] void refuse_the_rest() {
        const std::size_t at = position();
        if (at == text_.size()) base::fail(file_.code, place(at), "this condition ends too early; complete it");
        base::fail(Code::not_drawn, place(at),
                   base::format("this condition is not read from {} on, so what depends on it is not drawn; use only "
                                "q.block_state, constants, comparisons, !, && and ||",
                                base::quote(text_.substr(at))));
    }

    /// Skips white space, and returns the position after it.
    std::size_t position() { return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

    bool take(std::string_view sign) {
        if (sign.empty() || !text_.substr(position()).starts_with(sign)) return false;
        at_ += sign.size();
        return true;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) refuse_the_rest();
    }

    /// Reads the rest of a string whose opening quote has been taken.
    std::string rest_of_string() {
        const std::size_t start = at_;
        at_ = std::min(text_.find('\'', start), text_.size());
        const std::string_view inside = text_.substr(start, at_ - start);
        expect("'");
        return std::string(inside);
    }

    Decision constant(const Value& value) {
        values_.push_back(value);
        return leaf(u32(values_.size() - 1));
    }

    Decision truth_of(const Operand& operand, bool negated = false) {
        if (operand.is_text)
            base::fail(file_.code, place(operand.start),
                       "this is a string, which is neither true nor false; compare it with ==");
        return decisions_.changed(operand.decision, always, [&](std::uint32_t value) {
            return (values_[value].number != 0.0) != negated ? 1U : 0U;
        });
    }

    Operand query(std::size_t start) {
        expect("(");
        const std::size_t name_start = position();
        expect("'");
        const std::string name = rest_of_string();
        expect(")");
        const auto state = std::ranges::find(states_.list, name, &State::name);
        if (state == states_.list.end()) {
            base::Speller speller(name);
            for (const State& other : states_.list) speller.offer(other.name);
            base::fail(states_.has_unknown_trait ? Code::not_drawn : file_.code, place(name_start),
                       base::format("{} is none of this block's states, nor of the traits that are known; {}",
                                    base::quote(name), speller.advice("declare it under description.states")));
        }
        std::vector<Decision> children;
        for (const Value& value : state->values) children.push_back(constant(value));
        return {decisions_.branch(u32(state - states_.list.begin()), std::move(children)), start,
                !state->values[0].number, &*state};
    }

    Operand word(std::size_t start) {
        constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
        at_ = std::min(text_.find_first_not_of(letters, start + (take("-") ? 1 : 0)), text_.size());
        std::string name = base::ascii_lower(text_.substr(start, at_ - start));
        for (const std::string_view spelling :
             {"q.block_state", "query.block_state", "q.block_property", "query.block_property"}) {
            if (name == spelling) return query(start);
        }
        if (name == "true" || name == "false") return {name == "true" ? always : never, start};
        if (name.ends_with('f')) name.pop_back();
        const bool is_numeral = name.find_first_not_of("-0123456789.") == std::string::npos;
        if (const auto number = is_numeral ? base::parse_real(name) : std::nullopt)
            return {constant({name, number}), start};
        at_ = start;
        refuse_the_rest();
    }

    Operand unary() {
        const std::size_t start = position();
        if (take("'")) return {constant({rest_of_string()}), start, true};
        const bool is_negation = take("!");
        if (!is_negation && !take("(")) return word(start);
        if (++depth_ > max_brackets)
            base::fail(Code::not_drawn, place(start),
                       base::format("this condition is nested over {} deep, so what depends on it is not drawn; "
                                    "simplify it",
                                    max_brackets));
        const Operand inner = is_negation ? Operand{truth_of(unary(), true), start} : binary(0);
        if (!is_negation) expect(")");
        --depth_;
        return inner;
    }

    /// Warns if a state is compared with a value that it never has, where either is a string. A number past a state's
    /// range is common in generated files, and harmless.
    void check_value(const Operand& query, const Operand& other) {
        if (query.state == nullptr || other.state != nullptr || !is_leaf(other.decision)) return;
        const Value& value = values_[number_of(other.decision)];
        if ((!query.is_text && !other.is_text) || std::ranges::count(query.state->values, value) != 0) return;
        std::vector<std::string> written;
        for (const Value& one : query.state->values) written.push_back(one.number ? one.text : base::quote(one.text));
        diagnostics_.add(
            Code::loose_json, place(other.start),
            base::format("the state {} is never {}; write one of {}", base::quote(query.state->name),
                         value.number ? value.text : "the string " + base::quote(value.text), base::join(written)));
    }

    Decision apply(std::string_view sign, const Operand& left, const Operand& right) {
        if (sign == "&&" || sign == "||") {
            const Decision first = truth_of(left), second = truth_of(right);
            return sign == "&&" ? decisions_.both(first, second) : decisions_.either(first, second);
        }
        if (sign != "==" && sign != "!=" && (left.is_text || right.is_text))
            base::fail(file_.code, place(left.start), "strings have no order; compare them with == or !=");
        check_value(left, right);
        check_value(right, left);
        return decisions_.combine(
            left.decision, right.decision, [&](Decision a, Decision b) -> std::optional<Decision> {
                if (!is_leaf(a) || !is_leaf(b)) return std::nullopt;
                return compares_as(sign, values_[number_of(a)], values_[number_of(b)]) ? always : never;
            });
    }

    Operand binary(std::size_t precedence) {
        if (precedence == signs_by_precedence.size()) return unary();
        const auto& signs = signs_by_precedence[precedence];
        Operand left = binary(precedence + 1);
        while (true) {
            const auto sign = std::ranges::find_if(signs, [&](std::string_view one) { return take(one); });
            if (sign == signs.end()) return left;
            left = {apply(*sign, left, binary(precedence + 1)), left.start};
        }
    }

    const base::Document& file_;
    const base::Json& json_;
    const States& states_;
    Decisions& decisions_;
    base::Diagnostics& diagnostics_;
    const std::string_view text_ = json_.text;
    std::size_t at_ = 0, depth_ = 0;
    std::vector<Value> values_{{"false", 0}, {"true", 1}};  ///< the first two are what `never` and `always` hold
};

}  // namespace

Decision read_condition(const base::Document& file, const base::Json& condition, const States& states,
                        Decisions& decisions, base::Diagnostics& diagnostics) {
    if (!condition.is(base::Json::Kind::boolean) && !condition.is(base::Json::Kind::number)) file.string(condition);
    return ConditionParser(file, condition, states, decisions, diagnostics).parse();
}

}  // namespace atlasbake::games::bedrock
