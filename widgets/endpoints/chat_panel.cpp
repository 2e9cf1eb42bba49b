#include "endpoints/chat_panel.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace trainyard {

ChatPanel::ChatPanel(EngineLink& engine) : m_call(engine)
{
    m_transcript->setAccessibleName(tr("The conversation"));
    m_transcript->setPlaceholderText(tr("Ask the model something. This conversation is not logged."));
    m_transcript->setReadOnly(true);
    m_transcript->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_transcript->setUndoRedoEnabled(false);
    m_input->setAccessibleName(tr("Your message"));
    m_input->setPlaceholderText(tr("Enter sends the message, and Shift+Enter starts a new line."));
    m_input->setFixedHeight(4 * fontMetrics().lineSpacing());
    m_input->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_input->setTabChangesFocus(true);
    m_input->installEventFilter(this);
    m_instructions->setAccessibleName(tr("System prompt"));
    m_instructions->setPlaceholderText(tr("System prompt"));
    m_version->setAccessibleName(tr("Version that answers"));
    m_version->setMinimumWidth(200);
    m_problem->setAccessibleName(tr("Why the answer failed"));
    fillWith(this, makeColumn(
                       {makeRow({m_version, m_instructions, makeButton(tr("New chat"), [this] { clear(); })}),
                        m_transcript, m_problem, makeRow({m_input, m_send, m_stop})},
                       Theme::kMargin, Theme::kGap));
    clear();
}

void ChatPanel::present(const api::Endpoint& endpoint)
{
    if (std::exchange(m_endpoint, endpoint.name) != endpoint.name)
        clear();
    QStringList choices{tr("By the traffic's shares")};
    for (const auto& version : endpoint.versions)
        choices << qs(version.model);
    QStringList offered;
    for (int row = 0; row < m_version->count(); ++row)
        offered << m_version->itemText(row);
    if (offered == choices)
        return;
    const QString chosen = m_version->currentText();
    m_version->clear();
    m_version->addItems(choices);
    m_version->setCurrentText(chosen);
}

bool ChatPanel::eventFilter(QObject* watched, QEvent* event)
{
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && key->key() == Qt::Key_Escape && m_listener)
        endAnswer();
    else if (key && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
             !key->modifiers().testFlag(Qt::ShiftModifier))
        send();
    else
        return QWidget::eventFilter(watched, event);
    return true;
}

void ChatPanel::send()
{
    const QString question = m_input->toPlainText().trimmed();
    if (question.isEmpty() || m_listener)
        return;
    m_input->clear();
    m_input->setFocus();
    m_problem->hide();
    m_turnStart = m_transcript->document()->characterCount() - 1;
    addSpeaker(tr("You"));
    addText(question);
    m_transcript->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    m_messages.push_back({"user", question.toStdString()});

    api::Chat chat{m_endpoint,
                   {m_messages, m_version->currentIndex() > 0 ? m_version->currentText().toStdString() : ""}};
    if (const QString instructions = m_instructions->text().trimmed(); !instructions.isEmpty())
        chat.body.messages.insert(chat.body.messages.begin(), {"system", instructions.toStdString()});
    m_listener = std::make_unique<QObject>();
    m_send->setEnabled(false);
    m_stop->setEnabled(true);
    const auto heard = [this, listener = QPointer(m_listener.get())](ChatPiece piece) {
        postToMainThread([this, listener, piece = std::move(piece)] {
            if (listener)
                addPiece(piece);
        });
    };
    m_call.perform(
        [chat, heard](EngineClient& client) {
            streamChat(client, chat, heard);
            return true;
        },
        [this](const Result<bool>& ended) { endAnswer(ended ? QString() : ended.error().what()); });
}

void ChatPanel::addPiece(const ChatPiece& piece)
{
    if (m_messages.back().role == "user") {
        m_messages.push_back({"assistant"});
        addSpeaker(qs(piece.model));
    }
    m_messages.back().content += piece.text;
    addText(qs(piece.text));
    if (piece.cutShort) {
        m_problem->setText(tr("The conversation has filled the model's context. Start a new chat."));
        m_problem->show();
    }
}

void ChatPanel::endAnswer(const QString& failure)
{
    m_call.cancel();
    m_listener.reset();
    m_send->setEnabled(true);
    m_stop->setEnabled(false);
    if (!failure.isEmpty()) {
        m_problem->setText(failure);
        m_problem->show();
    }
    if (m_messages.empty() || m_messages.back().role != "user")
        return;
    // Many models refuse two questions in a row, so one without an answer goes back to be sent again.
    m_input->setPlainText((qs(m_messages.back().content) + '\n' + m_input->toPlainText()).trimmed());
    m_input->moveCursor(QTextCursor::End);
    m_messages.pop_back();
    QTextCursor turn(m_transcript->document());
    turn.setPosition(m_turnStart);
    turn.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    turn.removeSelectedText();
}

void ChatPanel::clear()
{
    m_messages.clear();
    endAnswer();
    m_problem->hide();
    m_transcript->clear();
}

void ChatPanel::addSpeaker(const QString& name)
{
    QTextCharFormat bold;
    bold.setFontWeight(QFont::DemiBold);
    addText(m_transcript->document()->isEmpty() ? "" : "\n\n");
    addText(name + '\n', bold);
}

// It follows the end, unless the reader has scrolled back.
void ChatPanel::addText(const QString& text, const QTextCharFormat& format)
{
    QScrollBar* bar = m_transcript->verticalScrollBar();
    const bool follows = bar->value() == bar->maximum();
    QTextCursor end(m_transcript->document());
    end.movePosition(QTextCursor::End);
    end.insertText(text, format);
    if (follows)
        bar->setValue(bar->maximum());
}

} // namespace trainyard
