#pragma once

#include "contract/states.h"
#include "pipeline/step_type.h"

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QObject>

namespace trainyard {

enum class Tone : std::uint8_t { Text, Muted, Accent, OnAccent, Good, Cached, Warning, Bad };

// A state always shows as an icon and a word, not by colour alone.
struct StateLook {
    QString icon;
    QString word;
    Tone tone = Tone::Muted;
};

// Every colour, size and icon of the window, in a light and a dark set.
class Theme : public QObject {
    Q_OBJECT

public:
    static constexpr int kGap = 8;
    static constexpr int kMargin = 16;
    static constexpr int kSmallText = 11;
    static constexpr int kBodyText = 13;
    static constexpr int kTitleText = 18;

    struct Colours {
        QColor canvas, panel, raised, border, text, muted, accent, onAccent, good, cached, warning, bad;
        QList<QColor> series; // told apart with any common colour blindness
    };

    static Theme& instance();
    static const Colours& colours();
    static QColor colour(Tone tone);
    static QColor tint(Tone tone, int alpha);
    static QColor portColour(PortType type);
    static QColor seriesColour(qsizetype index);
    static QFont font(int pixels, bool bold = false);
    static QFont codeFont();
    // The icon follows the theme: it gets its colour each time it is drawn.
    static QIcon icon(const QString& name, Tone tone = Tone::Text);
    static QIcon stepIcon(const std::string& uses);
    static StateLook look(State state);

    bool isDark() const { return m_dark; }
    // Sets the application's style and font. Call it before making widgets, which copy them.
    static void prepare();
    void apply(bool dark);

signals:
    void changed();

private:
    bool m_dark = true;
};

} // namespace trainyard
