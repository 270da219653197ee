import type { SecretKind } from "./span.ts";

/** A language's words about secrets, each a pattern. In `names`, an accent may be left off. */
interface Words {
  /** "" starts a name that may end a compound, as in "Routerpasswort". */
  names: Partial<Record<SecretKind, string>>;
  /** Names that are everyday words too, so that a plain word after one is not its value. */
  looseNames: string;
  /** Between a name and its value. */
  is: string;
  /** After `is`. */
  now: string;
  /** Other words before a value. */
  offers: string;
  /** Between a name and what it opens. */
  of: string;
  the: string;
  your: string;
  /** What may follow a value in its sentence. */
  afterwards: string;
  /** Before a value that is no secret. */
  otherThings: string;
  /** Makes a name a topic: "the password reset is broken". */
  topics: string;
  card: string;
  securityCode: string;
  otherNumbers: string;
  /** Words that show a line to be a sentence, and no list of recovery words. */
  grammar: string;
  /** What people say of a password, or in answer to being asked for one, when they are not giving it. Spaces part them. */
  ordinary: string;
}

const en: Words = {
  names: {
    "recovery code": "(?:recovery|back-?up|2fa backup|restore) (?:codes?|keys?|phrase|words)|seed (?:phrase|words)",
    code: "(?:door|gate|entry|access|lock ?box|key ?(?:safe|box|pad)|verification|security|authentication|log-?in|sign-?in|2fa|one.time|dial-in|meeting|conference|participant) (?:pass ?)?(?:code|pin)|otp",
    PIN: "pin(?: (?:number|code|no))?|(?:alarm|safe|unlock) (?:code|combination)",
    password: "p[as]{2,4} ?w[ord]{1,4}s?|pass ?(?:phrase|code)|p/?wd?|pword|pswd",
    key: "(?:api|secret|access|private|ssh|licen[cs]e|auth|client) ?(?:key|token|secret)|key|token|secret",
  },
  looseNames: "pass(?= ?[:=]| is\\b)|log-?in(?: details)?|creds|credentials",
  is: "is|are",
  now: "now|still|just",
  offers: "it['’]?s|that['’]?s|was|be|to|as|use|try",
  of: "for|to|on",
  the: "the|my|our",
  your: "your",
  afterwards: "all|no|with|btw|lol|x+|but|if",
  otherThings:
    "user ?(?:name|id)?|ref\\w*|ticket|invoice|order|room|unit|flat|network|ssid|id|number|no|case|version|ext\\w*|on|in|at|since|of|call|ends?|ending",
  topics: "reset|polic(?:y|ies)|manager|protect\\w*|page|screen|link|attempts?|issues?|hint|status|subject|re",
  card: "card|visa|master\\w*|amex|discover|debit|credit|exp\\w*|cv[vc]2?",
  securityCode: "cv[vc]2?|ccv|security (?:code|number)|sec code|on the back",
  otherNumbers:
    "track\\w*|order|invoice|ref\\w*|imei|serial|consignment|parcel|iban|account|policy|member\\w*|meter|barcode|ticket",
  grammar: "the|and|you|your|that|with|not|for",
  ordinary: `a about above absolutely actually after again all already also always an and another any anything at attached awful bad
    be because been before being below blank both broken but by can cheers coming correct course dead default definitely
    different done down due dunno easy empty enough everything fine for forgotten from gone good great haha hang has have
    he hello her here hers hey hi hidden his hmm honestly how idk if in incorrect inside invalid is it its just known
    later like literally lol long longer lost mandatory maybe me mine moment morning much must my necessary neither never
    new no none nope not nothing now obviously of off ok okay old on one only optional or our ours out over perfect please
    private probably protected ready really required reset right rubbish safe same sec second secret secure sent
    separate seriously set she short should simple so something somewhere soon sorry stale still strong stupid sure
    terrible thanks that the their theirs them there these they this those to today tomorrow tonight too under unknown up
    useless valid very wait was we weak what whatever when where which who why will with written wrong yeah yep yes
    yesterday you your yours`,
};

const de: Words = {
  names: {
    "recovery code": "(?:wiederherstellungs|backup|sicherungs|notfall|ersatz)-?(?:codes?|schlüssel|phrase|wörter)",
    code: "(?:tür|tuer|tor|zugangs|bestätigungs|bestaetigungs|sicherheits|verifizierungs|einmal|anmelde|freigabe|freischalt|aktivierungs|sms)-?code|einmal(?:pass|kenn)wort|(?:m|sms|push)-?tan|(?<=\\b(?:die|ihre|deine) )tan|tan(?=:| lautet| für)|code (?:für (?:die |den |das )?|vom |der )(?:haustür|tür|tor|schlüssel(?:kasten|box|safe|tresor))",
    PIN: "geheim(?:zahl|nummer)|(?:karten|handy|sim|ec)-?pin|pin-(?:code|nummer)|(?:alarm|tresor|entsperr)-?code",
    password: "(?:pass|kenn)w(?:ort|örter)|(?:wlan|wifi|netzwerk)-?(?:schlüssel|code|pw)",
    key: "(?:lizenz|zugriffs)?schlüssel|zugriffstoken",
  },
  looseNames: "zugangsdaten|anmeldedaten|login-?daten",
  is: "ist|sind|lautet|lauten|heißt|heisst",
  now: "jetzt|nun|übrigens|einfach|immer noch",
  offers: "war|wäre|nimm|probier|versuch",
  of: "für|fürs|vom|von|zum|zur|des|der",
  the: "das|der|die|meine?|unsere?",
  your: "deine?|ihre?",
  afterwards: "alles|ohne|mit|aber|falls|klein|groß|lg",
  otherThings: "benutzer(?:name)?|\\p{L}{0,12}nummer|nr|rechnung|zimmer|raum|netzwerk|am|im|seit",
  topics: "zurücksetzen|richtlinie|hinweis|seite|vergessen",
  card: "\\p{L}{0,8}karte|\\p{L}{0,8}kartennummer|gültig bis",
  securityCode: "prüf(?:ziffer|nummer)|kartenprüfnummer|sicherheitscode|rückseite",
  otherNumbers: "(?:sendung|bestell|rechnung|kunden|zähler|vertrag|konto|paket|serien)\\p{L}*",
  grammar: "der|die|das|und|nicht|ist|sie|mit|für",
  ordinary: `abgelaufen alles alt anbei anders angekommen bekannt bitte danke dasselbe dankeschön drin egal eingerichtet
    einfach erforderlich falsch folgendes geändert geheim gesperrt gleich gültig hallo hier immer jetzt keine klar korrekt
    kurz lang leer leider morgen natürlich nein neu nicht noch nötig notwendig perfekt raus richtig schon schwach sicher
    später super ungültig unbekannt unsicher unten unterwegs unverändert vergessen weg wieder zurückgesetzt`,
};

const es: Words = {
  names: {
    "recovery code": "(?:códigos?|claves?|frase|palabras) de (?:recuperación|respaldo)|frase semilla",
    code: "(?:código|clave) (?:de (?:verificación|seguridad|un solo uso|entrada|activación|autenticación|la puerta)|del (?:portal|portón|candado))|código de acceso|clave (?:dinámica|temporal)",
    PIN: "nip|número secreto|(?:código|clave) (?:de (?:la |mi )?(?:alarma|tarjeta|caja fuerte)|del cajero)|clave(?= es \\d{4})",
    password:
      "contraseñas?|(?<=\\b(?:mi|tu|su|nueva) )clave|clave(?= (?:del?|para) (?:la |el |mi )?(?:wi-?fi|acceso|correo|banco|router|cuenta|ordenador|compu|netflix))",
    key: "(?:clave|llave) (?:de (?:la )?)?(?:api|privada|secreta|licencia)",
  },
  looseNames: "(?<=\\bla )(?:clave|contra)(?= es\\b|:)|(?<!\\w )clave(?=:)|credenciales|datos de acceso",
  is: "es|son|sigue siendo",
  now: "ahora",
  offers: "era|será|usa|prueba|pon",
  of: "del?|para",
  the: "la|el|mi|nuestra",
  your: "tu|su",
  afterwards: "todo|sin|con|pero|en m[ia]\\p{L}+",
  otherThings: "usuario|n[uú]mero|factura|pedido|habitación|red|desde",
  topics: "restablecer|enlace|pista",
  card: "tarjeta|caduca\\w*",
  securityCode: "c[oó]digo de seguridad|de atrás|por detrás",
  otherNumbers: "seguimiento|pedido|factura|cuenta|gu[ií]a|env[ií]o|contrato",
  grammar: "los|las|que|con|para|por|una|del",
  ordinary: `ahora antigua buena claro correcta corta débil diferente difícil distinta esa esta fácil genial gracias hola
    igual incorrecta inválida larga luego mañana mía misma necesaria nueva obligatoria otra perfecto personal privada
    provisional secreta segura suya temporal tuya vale válida vieja`,
};

const fr: Words = {
  names: {
    "recovery code": "(?:codes?|clés?|phrase) de (?:récupération|secours)",
    code: "digicode|code (?:de (?:vérification|sécurité|validation|connexion|la porte|l['’](?:immeuble|entrée)|la boîte à clés?)|d['’](?:accès|entrée|activation|authentification)|du portail|porte|à usage unique)",
    PIN: "code (?:pin|secret|confidentiel|de (?:la |ma )?(?:carte|cb)|de l['’]alarme|du coffre)",
    password: "mots? de passe|mdp|(?:code|clé) (?:du )?(?:wi-?fi|wpa2?)",
    key: "clé|jeton",
  },
  looseNames: "identifiants",
  is: "est|sont|c['’]? ?est",
  now: "maintenant|toujours|désormais",
  offers: "était|sera|essaie|essaye|utilise",
  of: "du|de|pour",
  the: "le|la|mon|ma|notre",
  your: "ton|votre",
  afterwards: "tout|sans|avec|mais|en m[ia]\\p{L}+",
  otherThings: "identifiant|utilisateur|num[eé]ro|facture|commande|chambre|réseau|depuis",
  topics: "réinitialisation|oublié|lien",
  card: "carte|cb",
  securityCode: "crypto(?:gramme)?|code de s[eé]curit[eé]|au dos",
  otherNumbers: "suivi|commande|facture|colis|compte|contrat|r[eé]f[eé]rence",
  grammar: "les|des|est|vous|pour|dans|pas|une",
  ordinary: `ancien bloqué bonjour changé compliqué confidentiel correct court d'accord demain dessous différent erroné expiré
    facile faible faux identique inchangé incorrect invalide joint mauvais merci modifié nécessaire nouveau obligatoire
    pareil parfait perdu périmé personnel provisoire requis salut temporaire valable valide`,
};

const pt: Words = {
  names: {
    "recovery code": "(?:códigos?|chaves?|frase|palavras) de (?:recuperação|backup)|frase semente",
    code: "código (?:de (?:verificação|segurança|acesso|ativação|autenticação|validação|autorização)|da porta|do (?:portão|prédio))|senha (?:da porta|do portão|de atendimento)",
    PIN: "(?:senha|código) do (?:meu )?(?:cartão|alarme|cofre|multibanco)",
    password: "senhas?|palavra[ -]passe",
    key: "chave(?! (?:do )?pix| de acesso)",
  },
  looseNames: "credenciais|dados de acesso",
  is: "é|eh|são",
  now: "agora|ainda",
  offers: "tenta|use",
  of: "d[oa]|pr[oa]",
  the: "[ao](?: minha| meu)?|minha|meu",
  your: "(?:[ao] )?(?:seu|sua|teu|tua)",
  afterwards: "tudo|sem|com|mas",
  otherThings: "usuário|utilizador|fatura|quarto|rede",
  topics: "redefinir|redefinição|dica",
  card: "cart[aã]o|validade",
  securityCode: "c[oó]digo de seguran[cç]a|no verso",
  otherNumbers: "rastre\\w*|encomenda|fatura|conta|boleto|protocolo",
  grammar: "não|com|uma|você|seu|sua",
  ordinary: `agora amanhã antiga aquela beleza certa correta curta depois errada essa forte fraca incorreta mesma minha
    necessária nova obrigada obrigado obrigatória outra perfeito pessoal provisória temporária valeu`,
};

const it: Words = {
  names: {
    "recovery code": "(?:codic[ei]|chiave|frase|parole) di (?:recupero|ripristino|backup)",
    code: "codice (?:di (?:verifica|sicurezza|accesso|attivazione|autenticazione)|d['’]accesso|monouso|temporaneo|del (?:portone|cancello)|della porta)",
    PIN: "codice (?:segreto|pin|del bancomat|dell['’]allarme|della (?:carta|cassaforte))",
    password: "parola d['’]ordine|psw|chiave (?:del )?wi-?fi",
    key: "chiave",
  },
  looseNames: "credenziali|dati di accesso",
  is: "è|e['’]|sono",
  now: "ora|adesso|sempre",
  offers: "prova",
  of: "di|dell[ao]|dell['’]\\p{L}+|per",
  the: "il(?: mio)?|la(?: mia)?",
  your: "(?:il |la )?(?:tu[oa]|su[oa])",
  afterwards: "tutto|senza|ma",
  otherThings: "utente|fattura|ordine|camera|rete|dal",
  topics: "reimposta\\w*|dimenticata",
  card: "carta|bancomat|scadenza",
  securityCode: "codice di sicurezza|sul retro",
  otherNumbers: "spedizione|ordine|fattura|conto|pratica|tracciamento",
  grammar: "che|non|per|della|sono|gli",
  ordinary: `allegata bloccata cambiata certo ciao corretta corta debole diversa domani dopo errata giusta grazie lunga
    necessaria nuova obbligatoria perfetto personale provvisoria quella questa sbagliata scaduta segreta semplice sicura
    stessa temporanea uguale valida vecchia`,
};

const nl: Words = {
  names: {
    "recovery code": "(?:herstel|back-?up|reserve)-?(?:codes?|sleutel|zin|woorden)",
    code: "(?:deur|poort|toegangs|verificatie|beveiligings|inlog|activerings|sms)-?code|eenmalige code|code van (?:de|het) (?:voordeur|deur|poort|hek|sleutelkluis(?:je)?)",
    PIN: "pincode|(?:alarm|kluis)code|code van (?:het alarm|de kluis)",
    password: "wachtwoord(?:en)?|paswoord|ww(?=:| is\\b| van\\b| voor\\b)",
    key: "(?:licentie)?sleutel",
  },
  looseNames: "inloggegevens",
  is: "zijn|luidt",
  now: "nu|nog steeds|gewoon",
  offers: "wordt|probeer|gebruik",
  of: "van|voor",
  the: "het|de|mijn|ons|onze",
  your: "je|jouw|uw",
  afterwards: "zonder|met|maar|als|hoor",
  otherThings: "gebruikersnaam|factuur|kamer|netwerk|op|sinds",
  topics: "herstellen|vergeten",
  card: "\\p{L}{0,8}kaart(?:nummer)?|creditcard\\w*|pasnummer|geldig tot",
  securityCode: "beveiligingscode|achterkant",
  otherNumbers: "(?:zending|factuur|klant|rekening|pakket)\\p{L}*",
  grammar: "het|een|niet|van|voor|zijn",
  ordinary: `bedankt bekend bijgevoegd dankjewel dezelfde fout geblokkeerd geldig gewijzigd goed hetzelfde juist kwijt leeg
    makkelijk niet nieuw nodig onbekend ongeldig ongewijzigd onjuist persoonlijk prima straks tijdelijk veilig veranderd
    vergeten verkeerd verlopen verplicht zwak`,
};

// Messages mix languages, and a line of chat is too short to show its own, so all are looked for at once.
const LANGUAGES = [en, de, es, fr, pt, it, nl];

/** A pattern for a word of any language, from any of these lists. */
export const anyOf = (...lists: Exclude<keyof Words, "names" | "ordinary">[]): string =>
  `(?:${lists.flatMap((list) => LANGUAGES.map((words) => words[list])).join("|")})`;

/** The same, as a whole word, for a pattern with the `u` flag. */
export const wordOf: typeof anyOf = (...lists) => `(?<![\\p{L}\\d])${anyOf(...lists)}(?![\\p{L}\\d])`;

/** Starts of the names that may end a longer word, as in "Routerkennwort" and "wifi-password". */
export const COMPOUND_ENDS = "passw|kennw|wachtw|geheimz|tür-?code|deur-?code|(?<=-)(?:schlüssel|sleutel)";

const unaccented = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "");

/** A pattern for what any language calls a kind of secret. */
export const secretNamesOf = (kind: SecretKind): string =>
  LANGUAGES.flatMap(({ names }) => names[kind] ?? [])
    .join("|")
    .replace(/[à-ü]/g, (letter) => `(?:${letter}|${unaccented(letter)}[\\u0300-\\u0327${letter === "ü" ? "e" : ""}]?)`);

const ORDINARY = new Set(LANGUAGES.flatMap(({ ordinary }) => unaccented(ordinary).split(/\s+/)));

export const isOrdinary = (word: string): boolean => ORDINARY.has(unaccented(word.toLowerCase()));
