(() => {
  // A notebook runs this once for each output, and one set of listeners serves them all.
  if (window.sloveneCorefView) return;
  window.sloveneCorefView = true;

  const targetOf = (event) => event.target.closest?.(".coref [data-chain]");

  function show(article, chain = article.dataset.kept) {
    const members = article.querySelectorAll(`[data-chain="${chain}"]`);
    for (const old of article.querySelectorAll(".lit, .twin")) old.classList.remove("lit", "twin");
    for (const member of members) member.classList.add("lit");
    article.classList.toggle("following", members.length > 0);

    const twins = new Set([...members].map((member) => member.dataset.twin));
    for (const other of article.querySelectorAll("[data-twin]")) {
      if (twins.has(other.dataset.twin)) other.classList.add("twin");
    }
  }

  function keep(article, chain) {
    article.dataset.kept = chain;
    for (const button of article.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.dataset.chain === chain);
    }
    show(article);
  }

  function step(target, by) {
    const article = target.closest("article");
    const all = [...article.querySelectorAll(`.first[data-chain="${target.dataset.chain}"]`)];
    const place = all.indexOf(target);
    all.at(place < 0 ? 0 : (place + by) % all.length)?.focus();
  }

  function toggle(target) {
    const article = target.closest("article");
    const isKept = article.dataset.kept === target.dataset.chain;
    keep(article, isKept ? "" : target.dataset.chain);
    if (!isKept && target.matches("button")) step(target, 1);
  }

  function on(types, handle) {
    for (const type of types.split(" ")) {
      // Captured, so that a notebook's own shortcuts do not take the keys first.
      document.addEventListener(type, (event) => {
        const target = targetOf(event);
        if (target) handle(target, target.closest("article"), event);
      }, true);
    }
  }

  on("mouseover focusin", (target, article) => show(article, target.dataset.chain));
  on("mouseout focusout", (target, article) => show(article));
  on("click", toggle);
  on("keydown", (target, article, event) => {
    const action = {
      ArrowRight: () => step(target, 1),
      ArrowLeft: () => step(target, -1),
      Enter: () => toggle(target),
      " ": () => toggle(target),
      Escape: () => keep(article, ""),
    }[event.key];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
      action();
      event.preventDefault();
      event.stopPropagation();
    }
  });
})();
