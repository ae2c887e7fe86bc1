// Gives each hidden texel the colour of the nearest visible one. kernels.cpp includes this once per instruction set,
// so it has no include guard.
//
// It is an exact Euclidean distance transform in two steps: find each column's nearest visible row, then the best of
// those columns for each texel. The best column never moves left as the texel moves right, so the answer for the
// middle of a stretch splits the columns that its halves must try. Ties go left, then up.

HWY_BEFORE_NAMESPACE();
namespace atlasbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

class HiddenFiller {
public:
    HiddenFiller(Image& image, base::Buffer<std::int32_t>& memory)
        : texels_(image.data()),
          width_(static_cast<int>(image.width())),
          height_(static_cast<int>(image.height())),
          stride_(base::divide_up(width_, group) * group + group) {
        memory.resize(static_cast<std::size_t>(stride_) * (image.height() + 6));
        above_ = memory.data();
        squared_rises_ = above_ + stride_;
        sources_ = squared_rises_ + stride_;
        squares_ = sources_ + 2 * stride_;
        below_ = squares_ + stride_;
        for (int run = -stride_; run < stride_; ++run) squares_[run] = run * run;
    }

    void fill() {
        find_rows_below();
        std::fill_n(above_, stride_, -nowhere);
        for (int y = 0; y < height_; ++y) {
            row_ = texels_ + y * width_;
            measure_columns(y);
            // The groups beside a stretch are wholly visible, so no column beyond them can be nearer.
            for (int first = 0; first < width_; first += group) {
                int end = first;
                while (end < width_ && has_hidden(end)) end += group;
                if (end != first) fill_stretch(first, end, std::max(first - 1, 0), std::min(end, width_ - 1));
                first = end;
            }
        }
    }

private:
    using Vector = hn::Vec<Ints>;
    static constexpr Ints d{};
    static constexpr int lanes = static_cast<int>(hn::MaxLanes(d));
    /// This many texels try their columns together.
    static constexpr int group = 16;
    /// This is farther than any texel of a tile, yet its square and a row's still fit 31 bits.
    static constexpr int nowhere = 2 * max_fill_side;

    /// Returns the lanes first, first + 1 and so on. Highway's own Iota would go through memory each time.
    Vector from(int first) const { return hn::Add(counting_, hn::Set(d, first)); }
    static Vector load(const Texel* texels) { return hn::BitCast(d, hn::LoadU(Words(), texels)); }
    static Vector alpha_bits(Vector texels) { return hn::And(texels, hn::Set(d, static_cast<int>(alpha_mask))); }
    static auto is_hidden(Vector texels) { return hn::Eq(alpha_bits(texels), hn::Zero(d)); }
    auto in_row(int x) const { return hn::Lt(from(x), hn::Set(d, width_)); }

    void find_rows_below() {
        std::fill_n(below_ + height_ * stride_, stride_, height_ + nowhere);
        for (int y = height_ - 1; y >= 0; --y) {
            const Texel* const row = texels_ + y * width_;
            std::int32_t* const below = below_ + y * stride_;
            for (int x = 0; x < width_; x += lanes) {
                const auto farther = hn::LoadU(d, below + stride_ + x);
                hn::StoreU(hn::IfThenElse(is_hidden(load(row + x)), farther, hn::Set(d, y)), d, below + x);
            }
        }
    }

    void measure_columns(int y) {
        const auto here = hn::Set(d, y);
        const auto width = hn::Set(d, width_);
        const auto far = hn::Set(d, nowhere);
        std::int32_t *const aboves = above_, *const rises = squared_rises_, *const sources = sources_;
        const std::int32_t* const belows = below_ + y * stride_;
        for (int x = 0, end = width_; x < end; x += lanes) {
            const auto below = hn::LoadU(d, belows + x);
            const auto above = hn::IfThenElse(hn::Eq(below, here), here, hn::LoadU(d, aboves + x));
            const auto up = hn::Sub(here, above), down = hn::Sub(below, here);
            const auto rise = hn::Min(hn::Min(up, down), far);
            const auto row = hn::IfThenElseZero(hn::Lt(rise, far), hn::IfThenElse(hn::Lt(down, up), below, above));
            hn::StoreU(above, d, aboves + x);
            hn::StoreU(hn::Mul(rise, rise), d, rises + x);
            hn::StoreU(hn::Add(hn::Mul(row, width), from(x)), d, sources + x);
        }
        hn::StoreU(hn::Mul(far, far), d, rises + width_);
    }

    bool has_hidden(int first) const {
        auto any = hn::FirstN(d, 0);
        for (int x = first; x < first + group; x += lanes) any = hn::Or(any, is_hidden(load(row_ + x)));
        return !hn::AllFalse(d, any);
    }

    /// Fills the texels from `first` to before `end`, whose nearest visible texels all lie in the columns from `left`
    /// to `right`.
    void fill_stretch(int first, int end, int left, int right) {  // NOLINT(misc-no-recursion): it halves
        if (end - first == group || right - left < group / 4) {
            for (int x = first; x < end; x += group) fill_group(x, left, right);
            return;
        }
        const int middle = first + (end - first) / group / 2 * group;
        const int column = squared_rises_[middle] == 0 ? middle : nearest_column(middle, left, right);
        fill_stretch(first, middle, left, column);
        fill_stretch(middle, end, column, right);
    }

    /// Returns the column of the visible texel nearest to `x`. Each lane tries a column, and those past `right` do no
    /// harm, since they are no nearer.
    int nearest_column(int x, int left, int right) const {
        const auto none = hn::Set(d, INT32_MAX);
        auto least = none, best = none, columns = from(left);
        for (int column = left; column <= right; column += lanes) {
            const auto distance = hn::Add(hn::LoadU(d, squared_rises_ + column), hn::LoadU(d, squares_ + column - x));
            best = hn::IfThenElse(hn::Lt(distance, least), columns, best);
            least = hn::Min(least, distance);
            columns = hn::Add(columns, hn::Set(d, lanes));
        }
        return hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(hn::Eq(least, hn::MinOfLanes(d, least)), best, none)));
    }

    /// Fills a group of texels, one in each lane. A visible one finds itself, and so stays as it is.
    void fill_group(int first, int left, int right) {
        Vector least[group / lanes], color[group / lanes];
        for (int part = 0; part < group / lanes; ++part) least[part] = color[part] = hn::Set(d, INT32_MAX);
        for (int column = left; column <= right; ++column) {
            const auto rise = hn::Set(d, squared_rises_[column]);
            const auto offered = hn::BitCast(d, hn::Set(Words(), texels_[sources_[column]]));
            for (int part = 0; part < group / lanes; ++part) {
                const auto distance = hn::Add(rise, hn::LoadU(d, squares_ + first + part * lanes - column));
                color[part] = hn::IfThenElse(hn::Lt(distance, least[part]), offered, color[part]);
                least[part] = hn::Min(least[part], distance);
            }
        }
        for (int part = 0, x = first; part < group / lanes; ++part, x += lanes) {
            const auto old = load(row_ + x);
            const auto filled = hn::Or(hn::Xor(color[part], alpha_bits(color[part])), alpha_bits(old));
            hn::StoreU(hn::BitCast(Words(), hn::IfThenElse(in_row(x), filled, old)), Words(), row_ + x);
        }
    }

    Vector counting_ = hn::Iota(d, 0);
    Texel* texels_;
    Texel* row_ = nullptr;
    int width_, height_, stride_;
    std::int32_t* below_;          ///< For each texel, this is the nearest visible row at or below it.
    std::int32_t* above_;          ///< For each column, this is the nearest visible row at or above the current one.
    std::int32_t* squared_rises_;  ///< For each column, this is the squared distance to the nearer of those two rows.
    std::int32_t* sources_;        ///< For each column, this is that texel's index in the image.
    std::int32_t* squares_;        ///< Negative numbers may index this too.
};

inline void fill_hidden(Image& image, base::Buffer<std::int32_t>& memory) {
    const std::size_t visible = count_drawn(image.data(), image.size().area(), 1);
    if (visible != 0 && visible != image.size().area()) HiddenFiller(image, memory).fill();
}

}  // namespace atlasbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
