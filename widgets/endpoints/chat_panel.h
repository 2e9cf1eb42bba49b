#pragma once

#include "client/chat_requests.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace trainyard {

// A conversation with an endpoint's language model, whose answers appear as they are written.
class ChatPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChatPanel(EngineLink& engine);
    // Another endpoint starts a new conversation.
    void present(const api::Endpoint& endpoint);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void send();
    void addPiece(const ChatPiece& piece);
    void endAnswer(const QString& failure = {});
    void clear();
    void addSpeaker(const QString& name);
    void addText(const QString& text, const QTextCharFormat& format = {});

    LatestCall m_call;
    std::string m_endpoint;
    std::vector<api::ChatMessage> m_messages;
    std::unique_ptr<QObject> m_listener; // pieces are dropped once it is gone. Null between answers
    int m_turnStart = 0;                 // where the last question begins in the transcript
    QPlainTextEdit* m_transcript = new QPlainTextEdit;
    QPlainTextEdit* m_input = new QPlainTextEdit;
    QLineEdit* m_instructions = new QLineEdit;
    ComboBox* m_version = new ComboBox;
    QLabel* m_problem = makeParagraph({}, "error");
    QPushButton* m_send = makeButton(tr("Send"), [this] { send(); }, "accent");
    QPushButton* m_stop = makeButton(tr("Stop"), [this] { endAnswer(); });
};

} // namespace trainyard
